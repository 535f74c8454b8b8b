#include "gl/context.h"

#include "base/limits.h"
#include "base/memory.h"
#include "gl/target.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const MkBackendChoice OSMESA = {MK_BACKEND_OSMESA, MK_NO_DEVICE};

/* Without a GPU both back ends give the same pixels, and OSMesa starts a fifth sooner. */
static bool prefers_osmesa(MkBackendChoice choice) {
    static const char *const gpu_signs[] = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0",
                                            "/dev/nvmap"};
    for (size_t i = 0; i < MK_COUNT(gpu_signs); i++)
        if (access(gpu_signs[i], F_OK) == 0)
            return false;
    return choice.backend == MK_BACKEND_AUTO && choice.device < 0;
}

size_t mk_context_list_attempts(MkBackendChoice choice,
                                MkBackendChoice attempts[MK_MOST_ATTEMPTS]) {
    size_t count = 0;
    if (choice.device >= 0) {
        attempts[count++] = (MkBackendChoice){MK_BACKEND_EGL, choice.device};
        return count;
    }
    const bool osmesa_first = prefers_osmesa(choice);
    if (osmesa_first)
        attempts[count++] = OSMESA;
    if (choice.backend != MK_BACKEND_OSMESA) {
        int devices = 0;
        mk_egl_count_devices(&devices, &(MkPhrase){0}); /* the attempt below says what is wrong */
        for (int device = 0; device < devices; device++)
            attempts[count++] = (MkBackendChoice){MK_BACKEND_EGL, device};
        attempts[count++] = (MkBackendChoice){MK_BACKEND_EGL, MK_NO_DEVICE};
    }
    if (choice.backend != MK_BACKEND_EGL && !osmesa_first)
        attempts[count++] = OSMESA;
    return count;
}

const char *mk_backend_name(MkBackend backend) {
    return backend == MK_BACKEND_EGL ? "egl" : "osmesa";
}

MkPhrase mk_attempt_name(MkBackendChoice attempt) {
    if (attempt.backend == MK_BACKEND_OSMESA)
        return mk_phrase("osmesa");
    return attempt.device == MK_NO_DEVICE ? mk_phrase("egl surfaceless")
                                          : mk_phrase("egl device %d", attempt.device);
}

const char *mk_backend_cure(MkBackend backend) {
    if (backend == MK_BACKEND_OSMESA)
        return "install the package libosmesa6";
    if (backend == MK_BACKEND_EGL)
        return "install the packages libegl1, libegl-mesa0 and libgl1-mesa-dri; for a GPU, its "
               "driver too, and join the group 'render'";
    return "install the packages libegl1, libegl-mesa0 and libgl1-mesa-dri, or else libosmesa6";
}

/* Mesa maps some 250 MiB, and more for each thread. */
static bool is_short_of_address_space(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < 2048 * MK_MIB;
}

/* Some devices hand out a context and then draw nothing. */
static bool draws(const MkGl *gl) {
    MkTarget target = {0};
    unsigned char pixel[4] = {0};
    if (mk_target_bind(&target, gl, (MkSize){1, 1}, GL_RGBA8)) {
        gl->ClearColor(0, 1, 0, 1);
        gl->Clear(GL_COLOR_BUFFER_BIT);
        gl->ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    }
    mk_target_free(&target, gl);
    return pixel[0] == 0 && pixel[1] == 255;
}

MkContext *mk_context_try(MkBackendChoice attempt, MkPhrase *problem) {
    if (is_short_of_address_space()) /* llvmpipe would wait for ever on a thread that it failed to
                                        start */
        setenv("LP_NUM_THREADS", "0", false);
    MkContext *context = calloc(1, sizeof *context);
    *problem = mk_phrase("out of memory");
    if (!context ||
        !(attempt.backend == MK_BACKEND_EGL ? mk_egl_open(&context->driver, attempt.device, problem)
                                            : mk_osmesa_open(&context->driver, problem))) {
        free(context);
        return NULL;
    }
    if (!mk_gl_load(&context->gl, context->driver.find, mk_backend_name(attempt.backend)) ||
        !draws(&context->gl)) {
        *problem = mk_phrase("it starts, but fails to draw");
        mk_context_close(context);
        return NULL;
    }
    context->opened = attempt;
    context->renderer = mk_phrase("%s", (const char *)context->gl.GetString(GL_RENDERER));
    context->version = mk_phrase("%s", (const char *)context->gl.GetString(GL_VERSION));
    return context;
}

bool mk_context_check_device(int device, MkDiag *diag) {
    int count = 0;
    if (device < 0 || !mk_egl_count_devices(&count, &(MkPhrase){0}) || device < count)
        return true;
    return mk_fail_machine(diag, "no-gl", MK_NOWHERE,
                           "there is no EGL device %d: this machine has %d, counted from 0" MK_CURE
                           "'manikin doctor' lists them",
                           device, count);
}

MkContext *mk_context_open(MkBackendChoice choice, MkDiag *diag) {
    /* Listing EGL's devices would cost much of what OSMesa saves. */
    MkContext *context = prefers_osmesa(choice) ? mk_context_try(OSMESA, &(MkPhrase){0}) : NULL;
    if (context || !mk_context_check_device(choice.device, diag))
        return context;
    MkBackendChoice attempts[MK_MOST_ATTEMPTS];
    const size_t count = mk_context_list_attempts(choice, attempts);
    MkBuffer problems = {0};
    for (size_t i = 0; i < count && !context; i++) {
        MkPhrase problem;
        context = mk_context_try(attempts[i], &problem);
        mk_buffer_printf(&problems, "\n%s: %s", mk_attempt_name(attempts[i]).text, problem.text);
    }
    if (!context)
        mk_fail_machine(diag, "no-gl", MK_NOWHERE,
                        "no OpenGL back end works. Tried:%s" MK_CURE "%s%s",
                        mk_buffer_text(&problems),
                        is_short_of_address_space() ? "allow more memory with ulimit -v; or " : "",
                        mk_backend_cure(choice.device >= 0 ? MK_BACKEND_EGL : choice.backend));
    mk_buffer_free(&problems);
    return context;
}

MkContext *mk_context_borrow(MkFunctionFinder find, MkDiag *diag) {
    MkContext *context = mk_alloc(1, sizeof *context, diag);
    if (!context || mk_gl_load(&context->gl, find, "window"))
        return context;
    free(context);
    mk_fail_machine(diag, "no-gl", MK_NOWHERE,
                    "the window's driver lacks part of OpenGL 3.3" MK_CURE
                    "try LIBGL_ALWAYS_SOFTWARE=1");
    return NULL;
}

void mk_context_close(MkContext *context) {
    if (context && context->driver.close)
        context->driver.close(&context->driver);
    free(context);
}
