/* Stands in for libEGL on a machine whose first device does not start, or with FAULTY_EGL=crash
 * crashes. With FAULTY_TEXTURE_SIDE set, the driver takes no larger texture. The real library, at
 * $REAL_EGL, does all else. */
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef __eglMustCastToProperFunctionPointerType Function;

static int faulty_device;

static void *real(const char *name) {
    return dlsym(dlopen(getenv("REAL_EGL"), RTLD_LAZY | RTLD_LOCAL), name);
}

#define REAL(name) ((__typeof__(&(name)))real(#name))

static EGLBoolean query_devices(EGLint most, EGLDeviceEXT *devices, EGLint *count) {
    ((PFNEGLQUERYDEVICESEXTPROC)REAL(eglGetProcAddress)("eglQueryDevicesEXT"))(most - 1,
                                                                               devices + 1, count);
    devices[0] = &faulty_device;
    ++*count;
    return EGL_TRUE;
}

static EGLDisplay get_display(EGLenum platform, void *device, const EGLint *attributes) {
    if (device == &faulty_device)
        return device;
    return ((PFNEGLGETPLATFORMDISPLAYEXTPROC)REAL(eglGetProcAddress)("eglGetPlatformDisplayEXT"))(
        platform, device, attributes);
}

static GLint texture_side(void) {
    const char *side = getenv("FAULTY_TEXTURE_SIDE");
    return side ? (GLint)strtol(side, NULL, 10) : 0;
}

static void get_integer(GLenum name, GLint *value) {
    ((PFNGLGETINTEGERVPROC)REAL(eglGetProcAddress)("glGetIntegerv"))(name, value);
    if (name == GL_MAX_TEXTURE_SIZE)
        *value = texture_side();
}

/* A negative width makes the real driver fail just as a width past its limit would. */
static void upload_texture(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height,
                           GLint border, GLenum format, GLenum type, const void *pixels) {
    const GLsizei given = width > texture_side() || height > texture_side() ? -1 : width;
    ((PFNGLTEXIMAGE2DPROC)REAL(eglGetProcAddress)("glTexImage2D"))(
        target, level, storage, given, height, border, format, type, pixels);
}

Function eglGetProcAddress(const char *procname) {
    if (texture_side() > 0 && strcmp(procname, "glGetIntegerv") == 0)
        return (Function)get_integer;
    if (texture_side() > 0 && strcmp(procname, "glTexImage2D") == 0)
        return (Function)upload_texture;
    if (strcmp(procname, "eglQueryDevicesEXT") == 0)
        return (Function)query_devices;
    if (strcmp(procname, "eglGetPlatformDisplayEXT") == 0)
        return (Function)get_display;
    return REAL(eglGetProcAddress)(procname);
}

EGLBoolean eglInitialize(EGLDisplay dpy, EGLint *major, EGLint *minor) {
    if (dpy == &faulty_device && getenv("FAULTY_EGL"))
        raise(SIGSEGV);
    return dpy != &faulty_device && REAL(eglInitialize)(dpy, major, minor);
}

EGLint eglGetError(void) {
    return REAL(eglGetError)();
}

EGLBoolean eglBindAPI(EGLenum api) {
    return REAL(eglBindAPI)(api);
}

EGLBoolean eglChooseConfig(EGLDisplay dpy, const EGLint *attrib_list, EGLConfig *configs,
                           EGLint config_size, EGLint *num_config) {
    return REAL(eglChooseConfig)(dpy, attrib_list, configs, config_size, num_config);
}

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint *attrib_list) {
    return REAL(eglCreateContext)(dpy, config, share_context, attrib_list);
}

EGLBoolean eglDestroyContext(EGLDisplay dpy, EGLContext ctx) {
    return REAL(eglDestroyContext)(dpy, ctx);
}

EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx) {
    return REAL(eglMakeCurrent)(dpy, draw, read, ctx);
}
