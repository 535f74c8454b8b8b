#include "pipeline/overrides.h"

#include "base/suggest.h"
#include "documents/pose/pose_file.h"
#include "scene/own_camera.h"

#include <string.h>

/* Parses an inline document or loads a named one. The caller releases the result's `json`, which is
 * NULL on failure. */
static MkValue load_reference(MkReference reference, MkSourceKind kind,
                              const MkShotSettings *settings, MkDiag *diag) {
    if (mk_reference_is_inline(reference))
        return mk_value_root(
            mk_json_parse((MkBytes){reference.text, strlen(reference.text)}, reference.where, diag),
            reference.where, diag);
    return mk_value_root(
        mk_document_load(reference.text, kind, &settings->load.import.script, diag),
        MK_IN_FILE(reference.text), diag);
}

static bool read_pose(const MkShotSettings *settings, const MkRig *rig, MkPose *pose,
                      MkCameraRequest *request, MkDiag *diag) {
    if (!settings->pose.file.text)
        return true;
    const MkValue document = load_reference(settings->pose.file, MK_SOURCE_POSE, settings, diag);
    MkPoseExtras extras;
    const bool ok = document.json && mk_pose_read(&document, rig, pose, &extras);
    if (ok && extras.has_camera)
        *request = extras.camera;
    json_decref(document.json);
    return ok;
}

static MkPhrase suggest_camera(const char *name, const MkRig *rig) {
    MkSuggester suggester = mk_suggester(name);
    for (const char *const *known = mk_camera_names; *known; known++)
        mk_suggester_offer(&suggester, *known);
    for (size_t i = 0; i < rig->cameras.count; i++)
        mk_suggester_offer(&suggester, mk_keys_text(&rig->camera_keys, i).text);
    return mk_suggester_cure(&suggester);
}

static bool read_camera(const MkShotSettings *settings, const MkRig *rig, const MkPose *pose,
                        MkCameraRequest *request, MkDiag *diag) {
    const MkReference camera = settings->camera.file;
    if (!camera.text || mk_camera_request_named(camera.text, request))
        return true;
    const char *name = mk_path_name(camera.text);
    /* In a suite or a log, a name has had that file's folder put before it. */
    const MkOwnCamera *own =
        mk_rig_find_camera(rig, mk_path_is_file(camera.text) ? camera.text : name);
    if (own) {
        *request = mk_own_camera_request(rig, own, pose);
        return true;
    }
    if (!mk_reference_is_inline(camera) && mk_source_is_on_disk(camera.text) &&
        !strchr(name, '.') && strncmp(camera.text, "/dev/", 5) != 0 &&
        !mk_path_is_file(camera.text))
        return mk_fail(diag, "unknown-camera", camera.where,
                       "'%s' is neither a camera's name nor a file" MK_CURE "%s", name,
                       suggest_camera(name, rig).text);
    const MkValue document = load_reference(camera, MK_SOURCE_CAMERA, settings, diag);
    const bool ok = document.json && mk_camera_read_document(&document, request);
    json_decref(document.json);
    return ok;
}

static void adjust_camera(const MkCameraSettings *settings, MkCameraRequest *request) {
    if (settings->azimuth.is_set || settings->elevation.is_set) {
        /* An azimuth or elevation replaces the eye. The camera's other values were chosen for that
         * eye, so only the projection is kept. */
        if (request->stated & MK_CAMERA_EYE)
            *request = (MkCameraRequest){.camera.projection = request->camera.projection};
        request->stated |= MK_CAMERA_FIT;
        request->azimuth = MK_VALUE_OR(settings->azimuth, request->azimuth);
        request->has_fixed_azimuth |= settings->azimuth.is_set;
        request->elevation = MK_VALUE_OR(settings->elevation, request->elevation);
    }
    if (settings->projection.is_set) {
        request->stated |= MK_CAMERA_FIT;
        request->camera.projection = settings->projection.value;
    }
}

bool mk_apply_overrides(const MkShotSettings *settings, const MkRig *rig, MkPose *pose,
                        MkCameraRequest *request, MkDiag *diag) {
    if (!read_pose(settings, rig, pose, request, diag) ||
        !mk_pose_assign(settings->pose.assignments, rig, pose, diag) ||
        !read_camera(settings, rig, pose, request, diag))
        return false;
    pose->time = MK_VALUE_OR(settings->pose.time, pose->time);
    adjust_camera(&settings->camera, request);
    mk_camera_request_face(request, rig->facing);
    return true;
}

void mk_clip_apply_overrides(MkClip *clip, const MkShotSettings *settings) {
    /* A faulty assignment is reported when it is applied to the pose. */
    for (size_t i = 0; i < settings->pose.assignments.count; i++) {
        MkDofSpan dofs;
        if (mk_assignment_parse(settings->pose.assignments.items[i], clip->rig, MK_NOWHERE, &dofs,
                                &(double){0}, &(MkDiag){0}))
            for (uint32_t dof = dofs.first; dof < dofs.first + dofs.count; dof++)
                mk_clip_remove_track(clip, mk_dof_channel(dof));
    }
    if (settings->pose.in_place)
        mk_clip_keep_in_place(clip);
    const MkCameraSettings *camera = &settings->camera;
    clip->has_camera &= !camera->file.text && !camera->azimuth.is_set && !camera->elevation.is_set;
    if (camera->projection.is_set)
        clip->camera.camera.projection = camera->projection.value;
}
