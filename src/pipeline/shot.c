#include "pipeline/shot.h"

#include "base/suggest.h"
#include "documents/pose/pose_file.h"
#include "scene/framing.h"

#include <string.h>

/* The tree is the caller's to release, through `document.json`. */
static MkValue open_reference(MkReference reference, MkSourceKind kind, const MkOptions *options,
                              MkDiag *diag) {
    if (mk_reference_is_inline(reference))
        return mk_value_root(
            mk_json_parse((MkBytes){reference.text, strlen(reference.text)}, reference.where, diag),
            reference.where, diag);
    return mk_value_root(mk_document_load(reference.text, kind, &options->load.import.script, diag),
                         MK_IN_FILE(reference.text), diag);
}

static bool read_pose(MkShot *shot, const MkOptions *options, MkDiag *diag) {
    if (!options->pose.text)
        return true;
    const MkValue document = open_reference(options->pose, MK_SOURCE_POSE, options, diag);
    MkPoseExtras extras;
    const bool ok = document.json && mk_pose_read(&document, shot->rig, &shot->pose, &extras);
    if (ok && extras.has_camera)
        shot->request = extras.camera;
    json_decref(document.json);
    return ok;
}

static bool read_camera(MkShot *shot, const MkOptions *options, MkDiag *diag) {
    const MkReference camera = options->camera;
    if (!camera.text || mk_camera_request_named(camera.text, &shot->request))
        return true;
    const char *name = mk_path_name(camera.text);
    if (!mk_reference_is_inline(camera) && mk_source_is_on_disk(camera.text) &&
        !strchr(name, '.') && strncmp(camera.text, "/dev/", 5) != 0 &&
        !mk_path_is_file(camera.text))
        return mk_fail(diag, "unknown-camera", camera.where,
                       "'%s' is neither a camera's name nor a file" MK_CURE "%s", name,
                       mk_suggest(name, mk_camera_names).text);
    const MkValue document = open_reference(camera, MK_SOURCE_CAMERA, options, diag);
    const bool ok = document.json && mk_camera_read_document(&document, &shot->request);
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

void mk_clip_apply_overrides(MkClip *clip, const MkOptions *options) {
    /* A faulty assignment is reported when it is applied to the pose. */
    for (size_t i = 0; i < options->assignments.count; i++) {
        uint32_t dof = 0;
        if (mk_assignment_parse(options->assignments.items[i], clip->rig, MK_NOWHERE, &dof,
                                &(double){0}, &(MkDiag){0}))
            mk_clip_drop(clip, mk_dof_channel(dof));
    }
    if (options->in_place) {
        mk_clip_drop(clip, MK_CHANNEL_POSITION + MK_AXIS_X);
        mk_clip_drop(clip, MK_CHANNEL_POSITION + MK_AXIS_Z);
    }
    clip->has_camera &=
        !options->camera.text && !MK_GIVEN(options, azimuth) && !MK_GIVEN(options, elevation);
    if (MK_GIVEN(options, projection))
        clip->camera.camera.projection = options->projection;
}

bool mk_shot_load_world(MkShot *shot, const char *puppet, const MkOptions *options, MkDiag *diag) {
    MkWorld *world = mk_world_load(puppet, &options->load, mk_options_clip(options), diag);
    *shot = (MkShot){.world = world};
    if (!world || !mk_scene_builder_init(&shot->builder, world, options->arcs, diag) ||
        (options->follow &&
         !mk_world_find_node(world, options->follow,
                             (MkWhere){.file = mk_rig_path(world->rig), .key = "--follow"},
                             &shot->camera.follow.node, diag)) ||
        !mk_pose_init(&shot->pose, world->rig, diag))
        return false;
    shot->rig = world->rig;
    if (world->is_stage && options->assignments.count > 0)
        return mk_fail(diag, "bad-usage", MK_IN_FILE(puppet),
                       "--set is for a single puppet" MK_CURE
                       "give the actor a \"pose\" in the stage");
    shot->request = world->camera;
    shot->pose.time = world->span.from;
    if (mk_options_clip(options)) {
        MkClip *clip = world->clips.items[0];
        mk_clip_apply_overrides(clip, options);
        shot->camera.clip = clip->has_camera ? clip : NULL;
    }
    return true;
}

bool mk_shot_load(MkShot *shot, const char *puppet, const MkOptions *options, MkDiag *diag) {
    const bool ok = mk_shot_load_world(shot, puppet, options, diag) &&
                    read_pose(shot, options, diag) &&
                    mk_pose_assign(options->assignments, shot->rig, &shot->pose, diag) &&
                    read_camera(shot, options, diag);
    override_camera(&shot->request, options);
    if (MK_GIVEN(options, time))
        shot->pose.time = options->time;
    if (ok && shot->world->part_count == 0)
        mk_warn(diag, "no-parts", mk_rig_node_where(shot->rig, 0),
                "the root has no parts under it, so there is nothing to draw" MK_CURE
                "attach some with add_child");
    return ok && mk_diag_may_go_on(diag);
}

void mk_shot_free(MkShot *shot) {

    mk_scene_builder_free(&shot->builder);
    mk_pose_free(&shot->pose);
    mk_world_free(shot->world);
    *shot = (MkShot){0};
}

MkStyle mk_shot_style(const MkShot *shot, const MkOptions *options, MkLook usual) {
    MkStyle style = mk_options_style(options, usual);
    const MkColor background = shot->world->environment.background;
    if (background.a > 0 && style.pass == MK_PASS_COLOR && !MK_GIVEN(options, style.background))
        style.background = background;
    return style;
}

bool mk_shot_settle_auto(MkShot *shot, MkSize size, MkDiag *diag) {
    if (shot->request.stated != 0 || shot->camera.clip)
        return true;
    if (shot->world->is_stage) /* its places lie around the origin, where the course's eye is */
        return mk_camera_request_named("fit", &shot->request);
    MkPose rest;
    if (!mk_pose_init(&rest, shot->rig, diag))
        return false;
    mk_posed_scene_set(&shot->builder.scene, shot->rig, &rest);
    mk_pose_free(&rest);
    const MkCamera course = mk_camera_course();
    const bool in_view = mk_camera_sees_all(&course, &shot->builder.scene.list, size);
    if (!in_view)
        mk_note(diag, "camera-fitted", MK_IN_FILE(mk_rig_path(shot->rig)),
                "the puppet is not wholly in the course camera's view, so the view is fitted to "
                "it" MK_CURE "choose for yourself with --camera course or --camera fit");
    return mk_camera_request_named(in_view ? "course" : "fit", &shot->request);
}

bool mk_shot_aim_over(MkShot *shot, MkTimes times, MkSize size, float margin, MkCamera *camera,
                      MkDiag *diag) {
    if (!mk_shot_settle_auto(shot, size, diag))
        return false;
    mk_camera_plan_fit(&shot->camera, &shot->builder, shot->request, &shot->pose, times, size,
                       margin);
    *camera = shot->camera.base;
    return true;
}

void mk_shot_frame(MkShot *shot, MkCamera settled, MkFrame *frame) {
    (void)settled;
    frame->list = &shot->builder.scene.list;
    frame->camera =
        mk_camera_plan_at(&shot->camera, &shot->builder, &shot->pose, shot->camera.follow);
    mk_scene_builder_fill(&shot->builder, &shot->pose, frame, true);
}

bool mk_shot_aim(MkShot *shot, MkSize size, float margin, MkCamera *camera, MkDiag *diag) {
    MkFrame frame = {.size = size};
    if (!mk_shot_aim_over(shot, (MkTimes){shot->pose.time, shot->pose.time, 1}, size, margin,
                          camera, diag))
        return false;
    mk_shot_frame(shot, *camera, &frame);
    *camera = frame.camera;
    return true;
}
