#include "shot/subject.h"

#include "base/suggest.h"
#include "formats/pose_file.h"
#include "scene/framing.h"

#include <string.h>

/* The tree is the caller's to release, through `document.json`. */
static MkValue open_reference(MkReference reference, MkSourceKind kind, const MkOptions *options,
                              MkDiag *diag) {
    if (mk_reference_is_inline(reference))
        return mk_value_root(
            mk_json_parse((MkBytes){reference.text, strlen(reference.text)}, reference.where, diag),
            reference.where, diag);
    return mk_value_root(mk_document_load(reference.text, kind, &options->script, diag),
                         MK_IN_FILE(reference.text), diag);
}

static bool read_pose(MkSubject *subject, const MkOptions *options, MkDiag *diag) {
    if (!options->pose.text)
        return true;
    const MkValue document = open_reference(options->pose, MK_SOURCE_POSE, options, diag);
    MkPoseExtras extras;
    const bool ok = document.json && mk_pose_read(&document, subject->rig, &subject->pose, &extras);
    if (ok && extras.has_camera)
        subject->request = extras.camera;
    json_decref(document.json);
    return ok;
}

bool mk_apply_assignments(const MkOptions *options, const MkRig *rig, MkPose *pose, MkDiag *diag) {
    const MkWhere where = {.file = mk_rig_path(rig), .key = "--set"};
    for (size_t i = 0; i < options->assignments.count; i++)
        if (!mk_pose_assign(options->assignments.items[i], rig, pose, where, diag))
            return false;
    return true;
}

static bool read_camera(MkSubject *subject, const MkOptions *options, MkDiag *diag) {
    const MkReference camera = options->camera;
    if (!camera.text || mk_camera_request_named(camera.text, &subject->request))
        return true;
    const char *name = mk_path_name(camera.text);
    if (!mk_reference_is_inline(camera) && mk_source_is_on_disk(camera.text) &&
        !strchr(name, '.') && strncmp(camera.text, "/dev/", 5) != 0 &&
        !mk_path_is_file(camera.text))
        return mk_fail(diag, "unknown-camera", camera.where,
                       "'%s' is neither a camera's name nor a file" MK_CURE "%s", name,
                       mk_suggest(name, mk_camera_names).text);
    const MkValue document = open_reference(camera, MK_SOURCE_CAMERA, options, diag);
    const bool ok = document.json && mk_camera_read_document(&document, &subject->request);
    json_decref(document.json);
    return ok;
}

static void override_camera(MkCameraRequest *request, const MkOptions *options) {
    if (MK_GIVEN(options, azimuth) || MK_GIVEN(options, elevation)) {
        /* All else that a placed camera states belongs to its place. */
        if (request->stated & MK_CAMERA_EYE)
            *request = (MkCameraRequest){.camera.projection = request->camera.projection};
        request->stated |= MK_CAMERA_FIT;
        request->azimuth = MK_GIVEN(options, azimuth) ? options->azimuth : request->azimuth;
        request->elevation = MK_GIVEN(options, elevation) ? options->elevation : request->elevation;
    }
    if (MK_GIVEN(options, projection)) {
        request->stated |= MK_CAMERA_FIT;
        request->camera.projection = options->projection;
    }
}

bool mk_subject_load(MkSubject *subject, const char *puppet, const MkOptions *options,
                     MkDiag *diag) {
    *subject = (MkSubject){.rig = mk_script_load(puppet, &options->script, &options->rig, diag)};
    const bool ok = subject->rig && mk_pose_init(&subject->pose, subject->rig, diag) &&
                    mk_draw_list_init(&subject->list, subject->rig, diag) &&
                    read_pose(subject, options, diag) &&
                    mk_apply_assignments(options, subject->rig, &subject->pose, diag) &&
                    read_camera(subject, options, diag);
    override_camera(&subject->request, options);
    if (ok && subject->rig->part_count == 0)
        mk_warn(diag, "no-parts", mk_rig_node_where(subject->rig, 0),
                "the root has no parts under it, so there is nothing to draw" MK_CURE
                "attach some with add_child");
    return ok && mk_diag_may_go_on(diag);
}

void mk_subject_free(MkSubject *subject) {
    mk_draw_list_free(&subject->list);
    mk_pose_free(&subject->pose);
    mk_rig_free(subject->rig);
    *subject = (MkSubject){0};
}

bool mk_subject_settle_auto(MkSubject *subject, MkSize size, MkDiag *diag) {
    if (subject->request.stated != 0)
        return true;
    MkPose rest;
    if (!mk_pose_init(&rest, subject->rig, diag))
        return false;
    mk_draw_list_fill(&subject->list, subject->rig, &rest);
    mk_pose_free(&rest);
    const MkCamera course = mk_camera_course();
    const bool in_view = mk_camera_sees_all(&course, &subject->list, size);
    if (!in_view)
        mk_note(diag, "camera-fitted", MK_IN_FILE(mk_rig_path(subject->rig)),
                "the puppet is not wholly in the course camera's view, so the view is fitted to "
                "it" MK_CURE "choose for yourself with --camera course or --camera fit");
    return mk_camera_request_named(in_view ? "course" : "fit", &subject->request);
}

bool mk_subject_aim(MkSubject *subject, MkSize size, float margin, MkCamera *camera, MkDiag *diag) {
    if (!mk_subject_settle_auto(subject, size, diag))
        return false;
    mk_draw_list_fill(&subject->list, subject->rig, &subject->pose);
    *camera = mk_frame_figure(&subject->request, &subject->list, size, margin);
    return true;
}
