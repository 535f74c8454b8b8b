#include "render/painting/probe.h"

#include "base/child.h"
#include "base/records.h"
#include "mesh/primitives.h"
#include "render/painting/painter.h"

#include <string.h>

static const double PATIENCE_SECONDS = 30;

static bool draws_a_ball(MkPainter *painter, MkSpheres spheres, MkDiag *diag) {
    MkMesh *ball = mk_primitive_create(MK_PRIMITIVE_SPHERE, diag);
    MkDrawItem item = {
        .model = mk_translation(mk_vec3(0, 0, -4)), .mesh = ball, .material.kd = {{1, 0, 0}}};
    MkFrame frame = {&(MkDrawList){.items = &item, .count = 1},
                     mk_camera_course(),
                     mk_style_of_look(MK_LOOK_COURSE),
                     {16, 16}};
    frame.style.spheres = spheres;
    MkImage image = {0};
    bool ok = ball && mk_painter_paint(painter, &frame, &image, diag);
    if (ok && mk_image_color(&image, 8, 8).r < 2 * mk_image_color(&image, 8, 8).g)
        ok = mk_fail_machine(diag, "gl-failed", MK_NOWHERE, "it draws a test picture wrongly");
    mk_image_free(&image);
    mk_mesh_free(ball);
    return ok;
}

static MkBackendProbe begin(MkBackendChoice attempt) {
    return (MkBackendProbe){.attempt = attempt,
                            .cure = mk_phrase("%s", mk_backend_cure(attempt.backend))};
}

static bool examine(void *attempt, MkBuffer *reply, MkDiag *diag) {
    MkBackendProbe probe = begin(*(const MkBackendChoice *)attempt);
    MkDiag findings = {.sink = mk_record_keep_cause, .context = &probe.problem};
    MkPainter painter = {0};
    if (mk_backends_check_device(probe.attempt.device, &findings))
        painter.renderer = mk_renderer_try(probe.attempt, &probe.problem);
    else
        probe.cure = mk_phrase("choose another --device");
    if (painter.renderer) {
        probe.renderer = painter.renderer->info.name;
        probe.version = painter.renderer->info.version;
        probe.works = draws_a_ball(&painter, MK_SPHERES_MESH, &findings) &&
                      draws_a_ball(&painter, MK_SPHERES_EXACT, &findings);
    }
    mk_painter_free(&painter);
    return mk_buffer_add(reply, &probe, sizeof probe) || mk_fail_memory(diag);
}

/* Even listing devices loads their drivers, which must not happen before a fork. */
static bool list(void *choice, MkBuffer *reply, MkDiag *diag) {
    MkBackendChoice attempts[MK_MOST_ATTEMPTS];
    const size_t count = mk_backends_list_attempts(*(const MkBackendChoice *)choice, attempts);
    return mk_buffer_add(reply, attempts, count * sizeof *attempts) || mk_fail_memory(diag);
}

static MkBackendProbe examine_apart(MkBackendChoice attempt, MkDiag *diag) {
    MkBackendProbe probe = begin(attempt);
    MkBuffer reply = {0};
    const MkChildResult result = mk_child_run(examine, &attempt, PATIENCE_SECONDS, &reply, diag);
    if (result == MK_CHILD_REPLIED)
        memcpy(&probe, reply.data, sizeof probe);
    else
        probe.problem =
            mk_phrase("its driver %s", result == MK_CHILD_TIMED_OUT ? "hangs" : "crashes");
    mk_buffer_free(&reply);
    return probe;
}

MkBackendProbe *mk_backends_probe(MkBackendChoice choice, size_t *count, MkDiag *diag) {
    const MkBackendChoice unlisted[] = {{MK_BACKEND_EGL, MK_NO_DEVICE},
                                        {MK_BACKEND_OSMESA, MK_NO_DEVICE}};
    MkBuffer reply = {0};
    const bool listed =
        mk_child_run(list, &choice, PATIENCE_SECONDS, &reply, diag) == MK_CHILD_REPLIED;
    MkBackendChoice attempts[MK_MOST_ATTEMPTS];
    *count = (listed ? reply.size : sizeof unlisted) / sizeof *attempts;
    memcpy(attempts, listed ? (const void *)reply.data : unlisted, *count * sizeof *attempts);
    MkBackendProbe *probes = mk_alloc(*count, sizeof *probes, diag);
    for (size_t i = 0; probes && i < *count; i++)
        probes[i] = examine_apart(attempts[i], diag);
    mk_buffer_free(&reply);
    return probes;
}
