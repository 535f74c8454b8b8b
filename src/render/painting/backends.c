#include "render/painting/backends.h"

#include "base/memory.h"
#include "base/process.h"
#include "render/gl/context.h"
#include "render/gl/renderer.h"

#include <unistd.h>

const char *const mk_backend_names[] = {"auto", "egl", "osmesa", NULL};

static const struct {
    MkRenderer *(*open)(MkBackendChoice attempt, MkPhrase *problem);
    const char *cure;
} backends[] = {
    [MK_BACKEND_AUTO] =
        {NULL,
         "install the packages libegl1, libegl-mesa0 and libgl1-mesa-dri, or else libosmesa6"},
    [MK_BACKEND_EGL] = {mk_gl_renderer_open,
                        "install the packages libegl1, libegl-mesa0 and libgl1-mesa-dri; for a "
                        "GPU, its driver too, and join the group 'render'"},
    [MK_BACKEND_OSMESA] = {mk_gl_renderer_open, "install the package libosmesa6"},
};

static const MkBackendChoice OSMESA = {MK_BACKEND_OSMESA, MK_NO_DEVICE};

MkRenderer *mk_renderer_try(MkBackendChoice attempt, MkPhrase *problem) {
    return backends[attempt.backend].open(attempt, problem);
}

const char *mk_backend_cure(MkBackend backend) {
    return backends[backend].cure;
}

MkPhrase mk_attempt_name(MkBackendChoice attempt) {
    if (attempt.backend != MK_BACKEND_EGL)
        return mk_phrase("%s", mk_backend_names[attempt.backend]);
    return attempt.device == MK_NO_DEVICE ? mk_phrase("egl surfaceless")
                                          : mk_phrase("egl device %d", attempt.device);
}

void mk_backends_use_one_thread(void) {
    mk_gl_use_one_thread();
}

/* Without a GPU both back ends give the same pixels, and OSMesa starts a fifth sooner. */
static bool prefers_osmesa(MkBackendChoice choice) {
    static const char *const gpu_device_paths[] = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg",
                                                   "/dev/mali0", "/dev/nvmap"};
    for (size_t i = 0; i < MK_COUNT(gpu_device_paths); i++)
        if (access(gpu_device_paths[i], F_OK) == 0)
            return false;
    return choice.backend == MK_BACKEND_AUTO && choice.device < 0;
}

size_t mk_backends_list_attempts(MkBackendChoice choice,
                                 MkBackendChoice attempts[MK_MAX_ATTEMPTS]) {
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
        /* A failure is ignored here, because the surfaceless attempt will report the same
         * problem. */
        mk_egl_count_devices(&devices, &(MkPhrase){0});
        for (int device = 0; device < devices; device++)
            attempts[count++] = (MkBackendChoice){MK_BACKEND_EGL, device};
        attempts[count++] = (MkBackendChoice){MK_BACKEND_EGL, MK_NO_DEVICE};
    }
    if (choice.backend != MK_BACKEND_EGL && !osmesa_first)
        attempts[count++] = OSMESA;
    return count;
}

bool mk_backends_check_device(int device, MkDiag *diag) {
    int count = 0;
    if (device < 0 || !mk_egl_count_devices(&count, &(MkPhrase){0}) || device < count)
        return true;
    return mk_fail_machine(diag, "no-gl", MK_NOWHERE,
                           "there is no EGL device %d: this machine has %d, counted from 0" MK_CURE
                           "'manikin doctor' lists them",
                           device, count);
}

MkRenderer *mk_renderer_open(MkBackendChoice choice, MkDiag *diag) {
    /* OSMesa is tried before EGL's devices are listed, which would cost much of the time it
     * saves. */
    MkRenderer *renderer = prefers_osmesa(choice) ? mk_renderer_try(OSMESA, &(MkPhrase){0}) : NULL;
    if (renderer || !mk_backends_check_device(choice.device, diag))
        return renderer;
    MkBackendChoice attempts[MK_MAX_ATTEMPTS];
    const size_t count = mk_backends_list_attempts(choice, attempts);
    MkBuffer problems = {0};
    for (size_t i = 0; i < count && !renderer; i++) {
        MkPhrase problem;
        renderer = mk_renderer_try(attempts[i], &problem);
        mk_buffer_printf(&problems, "\n%s: %s", mk_attempt_name(attempts[i]).text, problem.text);
    }
    if (!renderer)
        mk_fail_machine(
            diag, "no-gl", MK_NOWHERE, "no OpenGL back end works. Tried:%s" MK_CURE "%s%s",
            mk_buffer_text(&problems),
            mk_process_is_short_of_address_space() ? "allow more memory with ulimit -v; or " : "",
            mk_backend_cure(choice.device >= 0 ? MK_BACKEND_EGL : choice.backend));
    mk_buffer_free(&problems);
    return renderer;
}
