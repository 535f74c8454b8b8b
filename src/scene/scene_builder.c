#include "scene/scene_builder.h"

#include <stdlib.h>

/* Framing looks at no more instants than this many parts pay for. */
enum { PARTS_TO_FRAME = 1000000, INSTANTS_FOR_PLANES = 33 };

bool mk_scene_builder_init(MkSceneBuilder *builder, const MkWorld *world, MkStrings arcs,
                           const char *follow, MkDrawList *list, MkDiag *diag) {
    *builder = (MkSceneBuilder){
        .world = world, .found = mk_alloc(world->actor_count, sizeof *builder->found, diag)};
    return builder->found && mk_pose_reserve(&builder->scratch, world->most_values, diag) &&
           mk_arcs_init(&builder->arcs, world, arcs, diag) &&
           (!follow ||
            mk_world_find_node(world, follow,
                               (MkWhere){.file = mk_rig_path(world->rig), .key = "--follow"},
                               &builder->follow.node, diag)) &&
           mk_draw_list_reserve(list,
                                (MkCapacity){world->actor_count, world->node_count,
                                             world->part_count +
                                                 world->orbit_count * MK_ORBIT_STEPS +
                                                 builder->arcs.count * MK_MOST_ARC_STEPS,
                                             world->feature_count},
                                diag);
}

void mk_scene_builder_free(MkSceneBuilder *builder) {
    mk_arcs_free(&builder->arcs);
    mk_pose_free(&builder->scratch);
    free(builder->found);
    *builder = (MkSceneBuilder){0};
}

static mat4s matrix_of(const MkPose *whole) {
    return glms_mat4_mul(mk_translation(whole->position), glms_quat_mat4(whole->orientation));
}

/* In the stage's space. It is a little wider than the picture, for the width of lines. */
static MkFrustum frustum_of(const MkFrame *frame, const MkPose *whole) {
    const MkViewpoint viewpoint = mk_viewpoint(frame);
    const mat4s rows = glms_mat4_transpose(
        glms_mat4_mul(glms_mat4_mul(viewpoint.projection, viewpoint.view), matrix_of(whole)));
    MkFrustum frustum;
    for (int i = 0; i < 6; i++)
        frustum.planes[i] = glms_vec4_add(glms_vec4_scale(rows.col[3], 1.02F),
                                          glms_vec4_scale(rows.col[i / 2], i % 2 ? -1 : 1));
    return frustum;
}

/* The index knows only roughly where an actor is that walks, is carried, or has a clip that
 * travels. */
static bool may_show(const MkActor *actor, const MkPose *pose, const MkFrustum *frustum) {
    const vec3s origin = glms_vec3_add(actor->puppet->extent.origin, pose->position);
    const float reach = actor->puppet->extent.reach * pose->scale;
    return !actor->puppet->extent.is_cullable ||
           mk_frustum_may_hold(
               frustum, (MkBox){glms_vec3_subs(origin, reach), glms_vec3_adds(origin, reach)});
}

void mk_scene_builder_fill(MkSceneBuilder *builder, const MkPose *whole, const MkFrame *seen_in,
                           bool with_lines, MkDrawList *list) {
    const MkWorld *world = builder->world;
    const bool culls = seen_in && world->is_stage;
    const MkFrustum in_stage = culls ? frustum_of(seen_in, whole) : (MkFrustum){0};
    const MkFrustum in_world =
        culls ? frustum_of(seen_in, &(MkPose){.orientation = glms_quat_identity()})
              : (MkFrustum){0};
    const size_t count = world->is_stage ? mk_index_find(&world->index, culls ? &in_stage : NULL,
                                                         whole->time, builder->found)
                                         : 1;
    mk_draw_list_clear(list);
    list->environment = &world->environment;
    for (size_t i = 0; i < count; i++) {
        const MkActor *actor = &world->actors[builder->found[i]];
        if (mk_world_pose(world, actor, whole, &builder->scratch) &&
            (!culls || may_show(actor, &builder->scratch, &in_world)))
            mk_draw_list_add(list, actor->puppet->rig, &builder->scratch,
                             (MkRole){actor->name, actor->first_id, actor->materials});
    }
    if (with_lines) {
        mk_orbits_draw(list);
        mk_arcs_draw(&builder->arcs, world, whole, &builder->scratch, list);
    }
}

static vec3s position_of(MkSceneBuilder *builder, MkNodeRef node, const MkPose *whole) {
    vec3s position;
    mk_world_locate(builder->world, node, whole, &builder->scratch, &position);
    return position;
}

static MkCamera shifted(MkCamera camera, vec3s offset) {
    camera.eye = glms_vec3_add(camera.eye, offset);
    camera.target = glms_vec3_add(camera.target, offset);
    return camera;
}

static MkTimes affordable(const MkWorld *world, MkTimes times) {
    const size_t most = 2 + PARTS_TO_FRAME / (world->node_count + 100);
    times.count = times.from == times.to ? 1 : times.count < most ? times.count : most;
    return times;
}

/* With `centred`, as if the followed node were at the origin. */
static void fill_at(MkSceneBuilder *builder, MkPose whole, MkTimes times, size_t index,
                    bool centred, MkDrawList *list) {
    whole.time =
        times.from +
        (index > 0 ? (times.to - times.from) * (double)index / (double)(times.count - 1) : 0);
    if (centred)
        whole.position =
            glms_vec3_sub(whole.position, position_of(builder, builder->follow.node, &whole));
    mk_scene_builder_fill(builder, &whole, NULL, !centred, list);
}

static MkCamera fit(MkSceneBuilder *builder, const MkCameraRequest *request, const MkPose *whole,
                    MkTimes times, float margin, bool centred, MkDrawList *list) {
    MkFraming framing = mk_framing(request, builder->aimed_size, margin);
    for (size_t i = 0; i < times.count; i++) {
        fill_at(builder, *whole, times, i, centred, list);
        mk_framing_add(&framing, list);
    }
    MkCamera camera;
    mk_framing_cameras(&framing, 1, &camera);
    return camera;
}

/* From its index, so that a placed camera never costs a look at every actor. */
static MkBoundingSphere ball_of_stage(const MkWorld *world, const MkPose *whole) {
    const mat4s matrix = matrix_of(whole);
    const MkBox box = world->index.bounds;
    return (MkBoundingSphere){mk_transform_point(&matrix, mk_box_centre(box)),
                              glms_vec3_distance(box.min, box.max) / 2};
}

static bool needs_only_planes(const MkCameraRequest *request) {
    return (request->stated & MK_CAMERA_TARGET) &&
           (request->camera.projection == MK_PERSPECTIVE || (request->stated & MK_CAMERA_HEIGHT));
}

static MkCamera settle(MkSceneBuilder *builder, MkCameraRequest request, const MkPose *start,
                       MkTimes times, float margin, MkDrawList *list) {
    const MkWorld *world = builder->world;
    /* As far as can be, these do not go by the times that are drawn, so that a frame is the same
     * alone as in any film. */
    const MkSpan span = world->travels ? (MkSpan){fmin(world->span.from, times.from),
                                                  fmax(world->span.to, times.to), false}
                                       : world->span;
    const MkTimes always = affordable(world, (MkTimes){span.from, span.to, INSTANTS_FOR_PLANES});
    mk_arcs_cover(&builder->arcs, span);
    if (builder->camera_clip) {
        builder->ball = (MkBoundingSphere){
            fit(builder, &(MkCameraRequest){0}, start, always, margin, false, list).target, 0};
        for (size_t i = 0; i < always.count; i++) {
            fill_at(builder, *start, always, i, false, list);
            mk_sphere_include(&builder->ball, list);
        }
        return mk_scene_builder_camera(builder, mk_camera_course(), start, (MkFollow){0});
    }
    if (request.stated & MK_CAMERA_EYE)
        return world->is_stage && !world->travels && needs_only_planes(&request)
                   ? mk_frame_sphere(&request, ball_of_stage(world, start), builder->aimed_size)
                   : fit(builder, &request, start, always, margin, false, list);
    if (!builder->follow.node.actor)
        return fit(builder, &request, start, affordable(world, times), margin, false, list);
    request.stated |= MK_CAMERA_TARGET;
    request.camera.target = glms_vec3_zero();
    return shifted(fit(builder, &request, start, affordable(world, times), margin, true, list),
                   position_of(builder, builder->follow.node, start));
}

static MkFollow follow_from(MkSceneBuilder *builder, MkNodeRef node, const MkCamera *camera,
                            const MkPose *whole) {
    return (MkFollow){node,
                      fmaxf(glms_vec3_distance(camera->eye, position_of(builder, node, whole)),
                            2 * camera->near)};
}

MkCamera mk_scene_builder_aim(MkSceneBuilder *builder, MkCameraRequest request, const MkPose *whole,
                              MkTimes times, MkSize size, float margin, MkDrawList *list) {
    MkPose start = *whole;
    start.time = builder->world->span.from;
    builder->aimed_size = size;
    const MkCamera camera = settle(builder, request, &start, times, margin, list);
    if (builder->follow.node.actor)
        builder->follow = follow_from(builder, builder->follow.node, &camera, &start);
    return camera;
}

MkCamera mk_scene_builder_camera(MkSceneBuilder *builder, MkCamera settled, const MkPose *whole,
                                 MkFollow follow) {
    MkCamera camera = settled;
    if (builder->camera_clip) {
        const MkCameraRequest request = mk_clip_camera(builder->camera_clip, whole->time);
        camera = mk_frame_sphere(&request, builder->ball, builder->aimed_size);
    }
    if (follow.node.actor) {
        const vec3s back = glms_vec3_normalize(glms_vec3_sub(camera.eye, camera.target));
        camera.target = position_of(builder, follow.node, whole);
        camera.eye = mk_along(camera.target, back, follow.distance);
    }
    return camera;
}

MkFollow mk_scene_builder_follow_part(MkSceneBuilder *builder, uint32_t id, const MkCamera *camera,
                                      const MkPose *whole) {
    const MkActor *actor = mk_world_owner(builder->world, id);
    return follow_from(builder,
                       (MkNodeRef){actor, actor->puppet->rig->parts[id - actor->first_id - 1].node},
                       camera, whole);
}
