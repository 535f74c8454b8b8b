#include "scene/keypoints.h"

#include "scene/obstacles.h"

/* A limb's mesh may end short of its joint. It counts as near the joint if it would contain it when
 * scaled by this factor. */
static const float NEARBY_PART_SCALE = 2;

/* Returns whether a part hides the joint. The parts that the joint connects do not count: those
 * that it moves, the one that it is attached to, and any that contain it. Other parts that its
 * parent joint moves may be scenery, so they are ignored only if they are near the joint. */
static bool is_occluded(MkObstacles *obstacles, const MkPosedActor *actor, uint32_t index,
                        vec3s from, vec3s to) {
    const MkRig *rig = actor->rig;
    const MkJoint *joint = &rig->joints[index];
    MkBoxSearch search = mk_box_search(&obstacles->tree, to, glms_vec3_sub(from, to));
    for (uint32_t number = 0; mk_box_search_next(&search, &number);) {
        const MkObstacle *obstacle = &obstacles->all.items[number];
        const size_t part_index = (size_t)(obstacle->item - actor->items);
        const MkPart *part = part_index < rig->part_count ? &rig->parts[part_index] : NULL;
        if ((part && (part_index == joint->parent_part || part->mover == index)) ||
            !mk_box_search_meets(&search, &obstacle->box))
            continue;
        if (mk_obstacle_blocks(obstacles, obstacle, from, to) &&
            !mk_obstacle_contains(obstacles, obstacle, to, 1) &&
            !(part && part->mover == joint->parent &&
              mk_obstacle_contains(obstacles, obstacle, to, NEARBY_PART_SCALE)))
            return true;
    }
    return false;
}

static MkKeypoint find_keypoint(MkObstacles *obstacles, const MkPosedActor *actor, uint32_t joint) {
    const MkViewpoint *viewpoint = obstacles->viewpoint;
    const MkFrame *frame = viewpoint->frame;
    const MkCamera *camera = &frame->camera;
    const MkInheritedFeatures inherited = actor->rig->joints[joint].inherited;
    MkKeypoint point = {.world =
                            mk_posed_position(actor, actor->rig->joints[joint].node, inherited)};
    point.has_pixel = mk_camera_project(camera, frame->size, point.world, &point.pixel);

    const vec3s forward = mk_normalize(glms_vec3_sub(camera->target, camera->eye));
    const vec3s offset = glms_vec3_sub(point.world, camera->eye);
    const float depth = glms_vec3_dot(offset, forward);
    if (!point.has_pixel || depth < camera->near || depth > camera->far || point.pixel.x < 0 ||
        point.pixel.y < 0 || point.pixel.x >= (float)frame->size.width ||
        point.pixel.y >= (float)frame->size.height)
        return point;
    const vec3s on_near_plane = camera->projection == MK_PERSPECTIVE
                                    ? mk_along(camera->eye, offset, camera->near / depth)
                                    : mk_along(point.world, forward, camera->near - depth);
    point.visible = mk_viewpoint_shows(viewpoint, mk_posed_level(actor, inherited)) &&
                    !is_occluded(obstacles, actor, joint, on_near_plane, point.world);
    return point;
}

MkKeypoint *mk_keypoints_find(const MkPosedScene *scene, const MkFrame *frame, MkDiag *diag) {
    size_t count = 0;
    for (size_t i = 0; i < scene->actor_count; i++)
        count += scene->actors[i].rig->joint_count;
    if (count == 0)
        return mk_alloc(0, sizeof(MkKeypoint), diag);
    const MkViewpoint viewpoint = mk_viewpoint(frame);
    MkObstacles obstacles;
    MkKeypoint *points = mk_obstacles_init(&obstacles, &viewpoint, diag)
                             ? mk_alloc(count, sizeof *points, diag)
                             : NULL;
    MkKeypoint *next = points;
    for (size_t i = 0; points && i < scene->actor_count; i++)
        for (uint32_t joint = 0; joint < scene->actors[i].rig->joint_count; joint++)
            *next++ = find_keypoint(&obstacles, &scene->actors[i], joint);
    mk_obstacles_free(&obstacles);
    return points;
}
