#include "render/gl/driver.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdlib.h>

enum { MAX_DEVICES = 64 };

typedef struct Egl {
    void *library;
    PFNEGLGETPROCADDRESSPROC GetProcAddress;
    PFNEGLGETERRORPROC GetError;
    PFNEGLINITIALIZEPROC Initialize;
    PFNEGLBINDAPIPROC BindAPI;
    PFNEGLCHOOSECONFIGPROC ChooseConfig;
    PFNEGLCREATECONTEXTPROC CreateContext;
    PFNEGLDESTROYCONTEXTPROC DestroyContext;
    PFNEGLMAKECURRENTPROC MakeCurrent;
    PFNEGLQUERYDEVICESEXTPROC QueryDevicesEXT;
    PFNEGLGETPLATFORMDISPLAYEXTPROC GetPlatformDisplayEXT;
} Egl;

static bool find_functions(Egl *egl, void *library) {
    *egl = (Egl){.library = library};
    egl->GetProcAddress =
        (PFNEGLGETPROCADDRESSPROC)mk_library_function(library, "eglGetProcAddress");
    egl->GetError = (PFNEGLGETERRORPROC)mk_library_function(library, "eglGetError");
    egl->Initialize = (PFNEGLINITIALIZEPROC)mk_library_function(library, "eglInitialize");
    egl->BindAPI = (PFNEGLBINDAPIPROC)mk_library_function(library, "eglBindAPI");
    egl->ChooseConfig = (PFNEGLCHOOSECONFIGPROC)mk_library_function(library, "eglChooseConfig");
    egl->CreateContext = (PFNEGLCREATECONTEXTPROC)mk_library_function(library, "eglCreateContext");
    egl->DestroyContext =
        (PFNEGLDESTROYCONTEXTPROC)mk_library_function(library, "eglDestroyContext");
    egl->MakeCurrent = (PFNEGLMAKECURRENTPROC)mk_library_function(library, "eglMakeCurrent");
    if (!egl->GetProcAddress)
        return false;
    egl->QueryDevicesEXT = (PFNEGLQUERYDEVICESEXTPROC)egl->GetProcAddress("eglQueryDevicesEXT");
    egl->GetPlatformDisplayEXT =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)egl->GetProcAddress("eglGetPlatformDisplayEXT");
    return egl->GetError && egl->Initialize && egl->BindAPI && egl->ChooseConfig &&
           egl->CreateContext && egl->DestroyContext && egl->MakeCurrent &&
           egl->GetPlatformDisplayEXT;
}

static bool load_library(Egl *egl, MkPhrase *problem) {
    setenv("EGL_LOG_LEVEL", "fatal", false); /* Mesa would warn about each device that we skip */
    void *library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
    *problem =
        mk_phrase("%s", library ? "libEGL has no driver that works without a display" : dlerror());
    return library && find_functions(egl, library);
}

static int list_devices(const Egl *egl, EGLDeviceEXT devices[MAX_DEVICES]) {
    EGLint count = 0;
    return egl->QueryDevicesEXT && egl->QueryDevicesEXT(MAX_DEVICES, devices, &count) ? count : 0;
}

bool mk_egl_count_devices(int *count, MkPhrase *problem) {
    Egl egl;
    EGLDeviceEXT devices[MAX_DEVICES];
    if (!load_library(&egl, problem))
        return false;
    *count = list_devices(&egl, devices);
    return true;
}

static void close_egl(MkDriver *driver) {
    Egl egl;
    if (!find_functions(&egl, driver->library))
        return;
    egl.MakeCurrent(driver->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    egl.DestroyContext(driver->display, driver->context);
}

static EGLDisplay find_display(const Egl *egl, int device) {
    EGLDeviceEXT devices[MAX_DEVICES];
    if (device == MK_NO_DEVICE)
        return egl->GetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    return device < list_devices(egl, devices)
               ? egl->GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[device], NULL)
               : EGL_NO_DISPLAY;
}

static bool fail(const Egl *egl, const char *step, MkPhrase *problem) {
    *problem = mk_phrase("%s (EGL error 0x%X)", step, (unsigned)egl->GetError());
    return false;
}

bool mk_egl_open(MkDriver *driver, int device, MkPhrase *problem) {
    static const EGLint wanted_config[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                           EGL_NONE};
    static const EGLint wanted_context[] = {EGL_CONTEXT_MAJOR_VERSION,
                                            3,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};
    Egl egl;
    if (!load_library(&egl, problem))
        return false;
    EGLDisplay display = find_display(&egl, device);
    if (display == EGL_NO_DISPLAY || !egl.Initialize(display, NULL, NULL))
        return fail(&egl, "its driver does not start", problem);

    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint found = 0;
    egl.ChooseConfig(display, wanted_config, &config, 1, &found);
    EGLContext context = egl.BindAPI(EGL_OPENGL_API)
                             ? egl.CreateContext(display, config, EGL_NO_CONTEXT, wanted_context)
                             : EGL_NO_CONTEXT;
    if (context == EGL_NO_CONTEXT)
        return fail(&egl, "it offers no OpenGL 3.3 core context", problem);
    if (!egl.MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        fail(&egl, "it cannot draw without a surface", problem);
        egl.DestroyContext(display, context);
        return false;
    }
    *driver = (MkDriver){.find = egl.GetProcAddress,
                         .close = close_egl,
                         .library = egl.library,
                         .display = display,
                         .context = context};
    return true;
}
