#include "render/painting/backends.h"

#include "base/memory.h"
#include "base/process.h"
#include "render/cpu/renderer.h"
#include "render/gl/context.h"
#include "render/gl/renderer.h"
#include "render/gl/variables.h"

#include <unistd.h>

typedef struct Backend {
    const char *title; /* as it is written in a sentence */
    MkRenderer *(*open)(MkBackendChoice attempt, MkPhrase *problem);
    bool (*count_devices)(int *count, MkPhrase *problem); /* NULL if it has no devices */
    void (*preload)(void);      /* loads its library without starting it; or NULL */
    const char *without_device; /* the name of the attempt that uses no device */
    bool is_first_without_gpu;
    bool uses_gl;
    const char *failure, *cure;
} Backend;

#define INSTALL_EGL "install the packages libegl1, libegl-mesa0 and libgl1-mesa-dri"

const char *const mk_backend_names[] = {"auto", "egl", "osmesa", "cpu", NULL};

/* The rows after the first are tried in this order. */
static const Backend backends[] = {
    [MK_BACKEND_AUTO] = {.uses_gl = true,
                         .failure = "no OpenGL back end works",
                         .cure = INSTALL_EGL ", or else libosmesa6"},
    [MK_BACKEND_EGL] = {.title = "EGL",
                        .open = mk_gl_renderer_open,
                        .count_devices = mk_egl_count_devices,
                        .without_device = "egl surfaceless",
                        .uses_gl = true,
                        .failure = "the egl back end does not work",
                        .cure = INSTALL_EGL "; for a GPU, its driver too, and join the group "
                                            "'render'"},
    /* Without a GPU it gives the same pixels as EGL, and starts a fifth sooner. */
    [MK_BACKEND_OSMESA] = {.title = "OSMesa",
                           .open = mk_gl_renderer_open,
                           .preload = mk_osmesa_preload,
                           .without_device = "osmesa",
                           .is_first_without_gpu = true,
                           .uses_gl = true,
                           .failure = "the osmesa back end does not work",
                           .cure = "install the package libosmesa6; Mesa 25.1 and later have no "
                                   "OSMesa, so there use --backend egl, and " INSTALL_EGL},
    [MK_BACKEND_CPU] = {.title = "the CPU back end",
                        .open = mk_cpu_renderer_open,
                        .without_device = "cpu",
                        .failure = "the cpu back end does not work",
                        .cure = "unset MANIKIN_SIMD"},
};

_Static_assert(MK_COUNT(mk_backend_names) == MK_COUNT(backends) + 1, "each row needs a name");

static bool allows(MkBackendChoice choice, MkBackend backend) {
    return backends[backend].open &&
           (choice.backend == MK_BACKEND_AUTO || choice.backend == backend) &&
           (choice.device == MK_NO_DEVICE || backends[backend].count_devices);
}

/* A device's number belongs to the first back end that the choice allows. */
static MkBackend backend_of(MkBackendChoice choice) {
    for (MkBackend backend = 0; backend < MK_COUNT(backends); backend++)
        if (choice.device != MK_NO_DEVICE && allows(choice, backend))
            return backend;
    return choice.backend;
}

MkRenderer *mk_renderer_try(MkBackendChoice attempt, MkPhrase *problem) {
    return backends[attempt.backend].open(attempt, problem);
}

bool mk_backend_uses_gl(MkBackend backend) {
    return backends[backend].uses_gl;
}

const char *mk_backend_failure(MkBackendChoice choice) {
    return backends[backend_of(choice)].failure;
}

MkPhrase mk_backend_cure(MkBackendChoice choice) {
    return mk_phrase(
        "%s%s%s", mk_backend_uses_gl(choice.backend) ? mk_gl_variables_cure().text : "",
        mk_process_is_short_of_address_space() ? "allow more memory with ulimit -v; or " : "",
        backends[backend_of(choice)].cure);
}

MkPhrase mk_attempt_name(MkBackendChoice attempt) {
    return attempt.device == MK_NO_DEVICE
               ? mk_phrase("%s", backends[attempt.backend].without_device)
               : mk_phrase("%s device %d", mk_backend_names[attempt.backend], attempt.device);
}

void mk_backends_use_one_thread(void) {
    mk_gl_use_one_thread();
    mk_cpu_use_one_thread();
}

static bool has_gpu(void) {
    static const char *const device_paths[] = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg",
                                               "/dev/mali0", "/dev/nvmap"};
    for (size_t i = 0; i < MK_COUNT(device_paths); i++)
        if (access(device_paths[i], F_OK) == 0)
            return true;
    return false;
}

/* Fills `order` with the back ends that the choice allows, the preferred one first, and returns
 * their count. */
static size_t order_backends(MkBackendChoice choice, MkBackend order[MK_COUNT(backends)]) {
    const bool lacks_gpu = !has_gpu();
    size_t count = 0;
    for (MkBackend backend = 0; backend < MK_COUNT(backends); backend++)
        if (allows(choice, backend) && lacks_gpu && backends[backend].is_first_without_gpu)
            order[count++] = backend;
    for (MkBackend backend = 0; backend < MK_COUNT(backends); backend++)
        if (allows(choice, backend) && !(lacks_gpu && backends[backend].is_first_without_gpu))
            order[count++] = backend;
    return count;
}

void mk_backends_preload(MkBackendChoice choice) {
    MkBackend order[MK_COUNT(backends)];
    if (order_backends(choice, order) > 0 && backends[order[0]].preload)
        backends[order[0]].preload();
}

static void add_attempts(MkBackendChoice choice, bool finds_devices, MkAttempts *attempts) {
    const Backend *backend = &backends[choice.backend];
    int devices = 0;
    /* A failure is ignored here, because the attempt without a device will report the same
     * problem. */
    if (finds_devices && choice.device == MK_NO_DEVICE && backend->count_devices)
        backend->count_devices(&devices, &(MkPhrase){0});
    for (int device = 0; device < devices; device++)
        mk_array_push(attempts, (MkBackendChoice){choice.backend, device});
    mk_array_push(attempts, choice);
}

void mk_backends_list_attempts(MkBackendChoice choice, bool finds_devices, MkAttempts *attempts) {
    MkBackend order[MK_COUNT(backends)];
    const size_t count = order_backends(choice, order);
    for (size_t i = 0; i < count; i++)
        add_attempts((MkBackendChoice){order[i], choice.device}, finds_devices, attempts);
}

bool mk_backends_check_device(MkBackendChoice choice, MkDiag *diag) {
    const Backend *backend = &backends[backend_of(choice)];
    int count = 0;
    if (choice.device == MK_NO_DEVICE || !backend->count_devices ||
        !backend->count_devices(&count, &(MkPhrase){0}) || choice.device < count)
        return true;
    return mk_fail_machine(diag, "no-gl", MK_NOWHERE,
                           "there is no %s device %d: this machine has %d, counted from 0" MK_CURE
                           "%s'manikin doctor' lists them",
                           backend->title, choice.device, count, mk_gl_variables_cure().text);
}

/* Makes each attempt with one back end until one works, and appends why the others failed. */
static MkRenderer *open_backend(MkBackendChoice choice, MkBuffer *problems) {
    MkAttempts attempts = {0};
    add_attempts(choice, true, &attempts);
    MkRenderer *renderer = NULL;
    for (size_t i = 0; i < attempts.count && !renderer; i++) {
        MkPhrase problem;
        renderer = mk_renderer_try(attempts.items[i], &problem);
        mk_buffer_printf(problems, "\n%s: %s", mk_attempt_name(attempts.items[i]).text,
                         problem.text);
    }
    mk_array_free(&attempts);
    return renderer;
}

/* Opens the first back end that works, among those that the choice allows and that do, or do not,
 * use OpenGL. */
static MkRenderer *open_first(MkBackendChoice choice, bool uses_gl, MkBuffer *problems) {
    MkBackend order[MK_COUNT(backends)];
    const size_t count = order_backends(choice, order);
    MkRenderer *renderer = NULL;
    /* Finding devices is slow, so it waits until the back ends before theirs have failed. */
    for (size_t i = 0; i < count && !renderer; i++)
        if (backends[order[i]].uses_gl == uses_gl)
            renderer = open_backend((MkBackendChoice){order[i], choice.device}, problems);
    return renderer;
}

MkRenderer *mk_renderer_try_gl(MkBackendChoice choice) {
    MkBuffer problems = {0};
    MkRenderer *renderer = open_first(choice, true, &problems);
    mk_buffer_free(&problems);
    return renderer;
}

void mk_backends_note_fallback(MkDiag *diag) {
    mk_note(diag, MK_FALLBACK_CODE, MK_NOWHERE,
            "no OpenGL back end works, so pictures are drawn by the cpu back end" MK_CURE
            "choose it with --backend cpu; or, for OpenGL, %s",
            mk_backend_cure((MkBackendChoice){MK_BACKEND_AUTO, MK_NO_DEVICE}).text);
}

static const char *cure_without_gl(MkBackendChoice choice) {
    if (!mk_backend_uses_gl(choice.backend))
        return "";
    /* If the choice allowed the CPU back end, that has failed too. */
    return allows(choice, MK_BACKEND_CPU) ? "; or unset MANIKIN_SIMD"
                                          : "; or use --backend cpu, which needs no OpenGL";
}

MkRenderer *mk_renderer_open(MkBackendChoice choice, MkDiag *diag) {
    if (!mk_backends_check_device(choice, diag))
        return NULL;
    MkBuffer problems = {0};
    MkRenderer *renderer = open_first(choice, true, &problems);
    if (!renderer) {
        renderer = open_first(choice, false, &problems);
        if (renderer && choice.backend == MK_BACKEND_AUTO)
            mk_backends_note_fallback(diag);
    }
    if (!renderer)
        mk_fail_machine(diag, "no-gl", MK_NOWHERE, "%s. Tried:%s" MK_CURE "%s%s",
                        mk_backend_failure(choice), mk_buffer_text(&problems),
                        mk_backend_cure(choice).text, cure_without_gl(choice));
    mk_buffer_free(&problems);
    return renderer;
}
