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

void mk_restrain_clip(MkClip *clip, const MkOptions *options) {
    MkPose assigned;
    const bool has_room = mk_pose_init(&assigned, clip->rig, &(MkDiag){0});
    if (has_room) {
        mk_pose_blank(&assigned);
        mk_apply_assignments(options, clip->rig, &assigned, &(MkDiag){0});
    }
    for (size_t i = 0; has_room && i < assigned.joint_count * MK_AXIS_COUNT; i++)
        if (!isnan(assigned.angles[i / MK_AXIS_COUNT].about[i % MK_AXIS_COUNT]))
            mk_clip_drop(clip, MK_CHANNEL_JOINTS + i);
    mk_pose_free(&assigned);
    if (options->in_place) {
        mk_clip_drop(clip, MK_CHANNEL_POSITION + MK_AXIS_X);
        mk_clip_drop(clip, MK_CHANNEL_POSITION + MK_AXIS_Z);
    }
    clip->has_camera &=
        !options->camera.text && !MK_GIVEN(options, azimuth) && !MK_GIVEN(options, elevation);
    if (MK_GIVEN(options, projection))
        clip->camera.camera.projection = options->projection;
}

bool mk_subject_load_world(MkSubject *subject, const char *puppet, const MkOptions *options,
                           MkDiag *diag) {
    const MkWorldOptions wanted = mk_options_for_world(options);
    MkWorld *world = mk_world_load(puppet, &wanted, diag);
    *subject = (MkSubject){.world = world};
    if (!world ||
        !mk_director_init(&subject->director, world, options->arcs, options->follow, &subject->list,
                          diag) ||
        !mk_pose_init(&subject->pose, world->rig, diag))
        return false;
    subject->rig = world->rig;
    if (world->is_stage && options->assignments.count > 0)
        return mk_fail(diag, "bad-usage", MK_IN_FILE(puppet),
                       "--set is for a single puppet" MK_CURE
                       "give the actor a \"pose\" in the stage");
    subject->request = world->camera;
    subject->pose.time = world->span.from;
    if (wanted.clip) {
        MkClip *clip = MK_ITEMS(world->clips, MkClip *)[0];
        mk_restrain_clip(clip, options);
        subject->director.camera_clip = clip->has_camera ? clip : NULL;
    }
    return true;
}

bool mk_subject_load(MkSubject *subject, const char *puppet, const MkOptions *options,
                     MkDiag *diag) {
    const bool ok = mk_subject_load_world(subject, puppet, options, diag) &&
                    read_pose(subject, options, diag) &&
                    mk_apply_assignments(options, subject->rig, &subject->pose, diag) &&
                    read_camera(subject, options, diag);
    override_camera(&subject->request, options);
    if (MK_GIVEN(options, time))
        subject->pose.time = options->time;
    if (ok && subject->world->part_count == 0)
        mk_warn(diag, "no-parts", mk_rig_node_where(subject->rig, 0),
                "the root has no parts under it, so there is nothing to draw" MK_CURE
                "attach some with add_child");
    return ok && mk_diag_may_go_on(diag);
}

void mk_subject_free(MkSubject *subject) {
    mk_draw_list_free(&subject->list);
    mk_director_free(&subject->director);
    mk_pose_free(&subject->pose);
    mk_world_free(subject->world);
    *subject = (MkSubject){0};
}

MkStyle mk_subject_style(const MkSubject *subject, const MkOptions *options, MkLook usual) {
    MkStyle style = mk_options_style(options, usual);
    const MkColor background = subject->world->setting.background;
    if (background.a > 0 && style.pass == MK_PASS_COLOR && !MK_GIVEN(options, style.background))
        style.background = background;
    return style;
}

bool mk_subject_settle_auto(MkSubject *subject, MkSize size, MkDiag *diag) {
    if (subject->request.stated != 0 || subject->director.camera_clip)
        return true;
    if (subject->world->is_stage) /* its places lie around the origin, where the course's eye is */
        return mk_camera_request_named("fit", &subject->request);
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

bool mk_subject_aim_over(MkSubject *subject, MkTimes times, MkSize size, float margin,
                         MkCamera *camera, MkDiag *diag) {
    if (!mk_subject_settle_auto(subject, size, diag))
        return false;
    *camera = mk_director_aim(&subject->director, subject->request, &subject->pose, times, size,
                              margin, &subject->list);
    return true;
}

void mk_subject_frame(MkSubject *subject, MkCamera settled, MkFrame *frame) {
    frame->list = &subject->list;
    frame->camera =
        mk_director_camera(&subject->director, settled, &subject->pose, subject->director.follow);
    mk_director_fill(&subject->director, &subject->pose, frame, true, &subject->list);
}

bool mk_subject_aim(MkSubject *subject, MkSize size, float margin, MkCamera *camera, MkDiag *diag) {
    MkFrame frame = {.size = size};
    if (!mk_subject_aim_over(subject, (MkTimes){subject->pose.time, subject->pose.time, 1}, size,
                             margin, camera, diag))
        return false;
    mk_subject_frame(subject, *camera, &frame);
    *camera = frame.camera;
    return true;
}
