#include "render/painting/probe.h"

#include "base/child.h"
#include "base/records.h"
#include "mesh/primitives.h"
#include "render/painting/painter.h"

#include <string.h>

static const double TIMEOUT_SECONDS = 30;

static bool draws_a_sphere(MkPainter *painter, MkSpheres spheres, MkDiag *diag) {
    MkMesh *sphere = mk_primitive_create(MK_PRIMITIVE_SPHERE, diag);
    MkDrawItem item = {
        .model = mk_translation(mk_vec3(0, 0, -4)), .mesh = sphere, .material.kd = {{1, 0, 0}}};
    MkFrame frame = {&(MkDrawList){.items = &item, .count = 1},
                     mk_camera_course(),
                     mk_style_of_look(MK_LOOK_COURSE),
                     {16, 16}};
    frame.style.spheres = spheres;
    MkImage image = {0};
    bool ok = sphere && mk_painter_paint(painter, &frame, &image, diag);
    if (ok && mk_image_color(&image, 8, 8).r < 2 * mk_image_color(&image, 8, 8).g)
        ok = mk_fail_machine(diag, "gl-failed", MK_NOWHERE, "it draws a test picture wrongly");
    mk_image_free(&image);
    mk_mesh_free(sphere);
    return ok;
}

static MkBackendProbe initial_probe(MkBackendChoice attempt) {
    return (MkBackendProbe){.attempt = attempt,
                            .cure = mk_phrase("%s", mk_backend_cure(attempt.backend))};
}

static bool run_probe(void *attempt, MkBuffer *reply, MkDiag *diag) {
    MkBackendProbe probe = initial_probe(*(const MkBackendChoice *)attempt);
    MkDiag probe_diag = {.sink = mk_record_keep_cause, .context = &probe.problem};
    MkPainter painter = {0};
    if (mk_backends_check_device(probe.attempt.device, &probe_diag))
        painter.renderer = mk_renderer_try(probe.attempt, &probe.problem);
    else
        probe.cure = mk_phrase("choose another --device");
    if (painter.renderer) {
        probe.renderer = painter.renderer->info.name;
        probe.version = painter.renderer->info.version;
        probe.works = draws_a_sphere(&painter, MK_SPHERES_MESH, &probe_diag) &&
                      draws_a_sphere(&painter, MK_SPHERES_EXACT, &probe_diag);
    }
    mk_painter_free(&painter);
    return mk_buffer_add(reply, &probe, sizeof probe) || mk_fail_memory(diag);
}

/* This runs in a child process, because even listing devices loads their drivers, and a process
 * must not fork after that. */
static bool list_attempts(void *choice, MkBuffer *reply, MkDiag *diag) {
    MkBackendChoice attempts[MK_MAX_ATTEMPTS];
    const size_t count = mk_backends_list_attempts(*(const MkBackendChoice *)choice, attempts);
    return mk_buffer_add(reply, attempts, count * sizeof *attempts) || mk_fail_memory(diag);
}

static MkBackendProbe probe_in_child(MkBackendChoice attempt, MkDiag *diag) {
    MkBackendProbe probe = initial_probe(attempt);
    MkBuffer reply = {0};
    const MkChildResult result = mk_child_run(run_probe, &attempt, TIMEOUT_SECONDS, &reply, diag);
    if (result == MK_CHILD_REPLIED)
        memcpy(&probe, reply.data, sizeof probe);
    else
        probe.problem =
            mk_phrase("its driver %s", result == MK_CHILD_TIMED_OUT ? "hangs" : "crashes");
    mk_buffer_free(&reply);
    return probe;
}

MkBackendProbe *mk_backends_probe(MkBackendChoice choice, size_t *count, MkDiag *diag) {
    const MkBackendChoice fallback[] = {{MK_BACKEND_EGL, MK_NO_DEVICE},
                                        {MK_BACKEND_OSMESA, MK_NO_DEVICE}};
    MkBuffer reply = {0};
    const bool listed =
        mk_child_run(list_attempts, &choice, TIMEOUT_SECONDS, &reply, diag) == MK_CHILD_REPLIED;
    MkBackendChoice attempts[MK_MAX_ATTEMPTS];
    *count = (listed ? reply.size : sizeof fallback) / sizeof *attempts;
    memcpy(attempts, listed ? (const void *)reply.data : fallback, *count * sizeof *attempts);
    MkBackendProbe *probes = mk_alloc(*count, sizeof *probes, diag);
    for (size_t i = 0; probes && i < *count; i++)
        probes[i] = probe_in_child(attempts[i], diag);
    mk_buffer_free(&reply);
    return probes;
}
