#include "scene/keypoints.h"

#include "mesh/query.h"
#include "scene/occlusion.h"

/* A limb's mesh may end short of its joint. It counts as near the joint if it would contain it when
 * scaled by this factor. */
static const float NEARBY_PART_SCALE = 2;

typedef struct Obstacle {
    MkInverse inverse;
    vec3s centre; /* the centre of the item's bounding sphere */
    float radius;
    bool needs_exact_test;
} Obstacle;

static Obstacle obstacle_of(const MkDrawItem *item) {
    const MkBox bounds = item->mesh->bounds;
    const MkInverse inverse = mk_inverse(item->model);
    const float own_radius =
        item->mesh->is_sphere ? 1 : glms_vec3_distance(bounds.min, bounds.max) / 2;
    return (Obstacle){inverse, mk_transform_point(&item->model, mk_box_centre(bounds)),
                      own_radius * inverse.distortion.max_stretch +
                          glms_vec3_norm(mk_item_wind_offset(item)),
                      mk_item_needs_exact_test(item)};
}

/* Returns whether a line misses the bounding sphere. `direction` must be of unit length. */
static bool line_misses(const Obstacle *obstacle, vec3s point, vec3s direction) {
    return glms_vec3_norm2(glms_vec3_cross(glms_vec3_sub(obstacle->centre, point), direction)) >
           obstacle->radius * obstacle->radius;
}

/* Returns the part that the joint is attached to, looking up through groups, or MK_NONE. */
static uint32_t part_above(const MkRig *rig, const MkJoint *joint) {
    for (uint32_t node = rig->nodes[joint->node].parent; node != MK_NONE;
         node = rig->nodes[node].parent) {
        const MkNodeKind kind = mk_rig_definition(rig, node)->kind;
        if (kind != MK_NODE_GROUP)
            return kind == MK_NODE_PART ? rig->nodes[node].slot : MK_NONE;
    }
    return MK_NONE;
}

/* Returns whether a part hides the joint. The parts that the joint connects do not count: those
 * that it moves, the one that it is attached to, and any that contain it. Other parts that its
 * parent joint moves may be scenery, so they are ignored only if they are near the joint. */
static bool is_occluded(const MkViewpoint *viewpoint, const MkPosedActor *actor,
                        const Obstacle *obstacles, uint32_t index, vec3s from, vec3s to) {
    const MkDrawList *list = viewpoint->frame->list;
    const MkRig *rig = actor->rig;
    const MkJoint *joint = &rig->joints[index];
    const uint32_t parent_part = part_above(rig, joint);
    const vec3s direction = mk_normalize(glms_vec3_sub(to, from));
    for (size_t i = 0; i < list->count && list->items[i].id > 0; i++) {
        const size_t part_index = i - (size_t)(actor->items - list->items);
        const MkPart *part = part_index < rig->part_count ? &rig->parts[part_index] : NULL;
        const MkDrawItem *item = &list->items[i];
        const MkMesh *mesh = item->mesh;
        if ((part && (part_index == parent_part || part->mover == index)) ||
            line_misses(&obstacles[i], to, direction) || !obstacles[i].inverse.distortion.has_area)
            continue;
        const vec3s end =
            mk_untransform(&obstacles[i].inverse,
                           item->bend ? glms_vec3_sub(to, mk_bend_offset(item->bend, to)) : to);
        const bool crosses =
            obstacles[i].needs_exact_test
                ? mk_item_blocks(viewpoint, item, from, to)
                : mk_mesh_crosses(mesh, end,
                                  glms_vec3_sub(mk_untransform(&obstacles[i].inverse, from), end));
        if (crosses && !mk_mesh_contains(mesh, end, 1) &&
            !(part && part->mover == joint->parent &&
              mk_mesh_contains(mesh, end, NEARBY_PART_SCALE)))
            return true;
    }
    return false;
}

static MkKeypoint find_keypoint(const MkPosedActor *actor, const MkViewpoint *viewpoint,
                                const Obstacle *obstacles, uint32_t joint) {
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
                    !is_occluded(viewpoint, actor, obstacles, joint, on_near_plane, point.world);
    return point;
}

MkKeypoint *mk_keypoints_find(const MkPosedScene *scene, const MkFrame *frame, MkDiag *diag) {
    const MkDrawList *list = frame->list;
    size_t count = 0;
    for (size_t i = 0; i < scene->actor_count; i++)
        count += scene->actors[i].rig->joint_count;
    Obstacle *obstacles = mk_alloc(list->count, sizeof *obstacles, diag);
    MkKeypoint *points = obstacles ? mk_alloc(count, sizeof *points, diag) : NULL;
    const MkViewpoint viewpoint = mk_viewpoint(frame);
    for (size_t i = 0; points && i < list->count; i++)
        if (mk_viewpoint_shows(&viewpoint, list->items[i].level))
            obstacles[i] = obstacle_of(&list->items[i]);
    MkKeypoint *next = points;
    for (size_t i = 0; points && i < scene->actor_count; i++)
        for (uint32_t joint = 0; joint < scene->actors[i].rig->joint_count; joint++)
            *next++ = find_keypoint(&scene->actors[i], &viewpoint, obstacles, joint);
    free(obstacles);
    return points;
}
