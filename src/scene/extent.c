#include "scene/extent.h"

#include "mesh/reach.h"
#include "rig/motion.h"
#include "scene/posed_scene.h"

#include <stdlib.h>

/* Uses the nodes' matrices and not the items', so that the wind does not move the ground. */
static MkBox bounds_of(const MkPosedActor *actor) {
    const MkRig *rig = actor->rig;
    const mat4s *world = actor->world;
    MkBox box = {mk_column(&world[0], 3), mk_column(&world[0], 3)};
    for (size_t i = 0; i < rig->part_count * MK_AXIS_COUNT; i++) {
        const MkPart *part = &rig->parts[i / MK_AXIS_COUNT];
        const MkDrawItem *item = &actor->items[i / MK_AXIS_COUNT];
        const MkMesh *mesh = item->mesh;
        const mat4s *model = part->first_bone == MK_NONE ? &world[part->node] : &item->model;
        const MkAxis axis = i % MK_AXIS_COUNT;
        const float high = mk_placed_reach(mesh, model, mk_axis_vector(axis), true);
        const float low =
            -mk_placed_reach(mesh, model, glms_vec3_negate(mk_axis_vector(axis)), true);
        box.max.raw[axis] = i < MK_AXIS_COUNT ? high : fmaxf(box.max.raw[axis], high);
        box.min.raw[axis] = i < MK_AXIS_COUNT ? low : fminf(box.min.raw[axis], low);
    }
    return box;
}

static float radius_of(const MkMesh *mesh) {
    return mesh->is_sphere ? 1
                           : glms_vec3_norm(glms_vec3_maxv(glms_vec3_abs(mesh->bounds.min),
                                                           glms_vec3_abs(mesh->bounds.max)));
}

/* Holds upper bounds for one node, which are valid in any pose and at any time. */
typedef struct Bounds {
    float reach;   /* the radius of its subtree about its origin, in its own units */
    float stretch; /* the scale from its own units to world units */
    float sway;    /* how far the wind on it and its ancestors moves it, in world units */
} Bounds;

/* Holds the bounds that all the instances of a node share, and which take a pass over its motions
 * to find. */
typedef struct SharedBounds {
    MK_OPTIONAL(float) reach_in_parent, stretch;
} SharedBounds;

/* Returns the furthest that a node's joint can slide it. */
static float slide_reach(const MkRig *rig, uint32_t node) {
    if (mk_rig_definition(rig, node)->kind != MK_NODE_JOINT)
        return 0;
    const MkJoint *joint = &rig->joints[rig->nodes[node].slot];
    double reach = 0;
    for (const MkDof *dof = &rig->dofs[joint->first_dof];
         dof < &rig->dofs[joint->first_dof + joint->dof_count]; dof++)
        if (dof->kind == MK_DOF_SLIDE)
            reach += fmax(fabs(dof->range.min), fabs(dof->range.max));
    return (float)reach;
}

/* Returns how far from the parent's origin a point can get that is within `reach` of the node's
 * origin. The slide counts twice, because the joint frame may put it before or after the node's
 * transform. */
static float reach_in_parent(const MkRig *rig, uint32_t node, const MkNodeDef *definition,
                             float reach) {
    const float slide = slide_reach(rig, node);
    return mk_node_reach(&rig->blueprint, definition, reach + slide) + slide;
}

/* Children come after their parents, so going backwards finishes each subtree before its root. */
static void find_reaches(const MkRig *rig, Bounds *bounds, SharedBounds *by_definition) {
    for (size_t i = 0; i < rig->part_count; i++)
        bounds[rig->parts[i].node].reach = radius_of(rig->parts[i].mesh);
    for (uint32_t node = (uint32_t)rig->node_count - 1; node > 0; node--) {
        Bounds *parent = &bounds[rig->nodes[node].parent];
        SharedBounds *shared = &by_definition[rig->nodes[node].definition];
        if (!shared->reach_in_parent.is_set)
            shared->reach_in_parent.value =
                reach_in_parent(rig, node, mk_rig_definition(rig, node), bounds[node].reach);
        shared->reach_in_parent.is_set = true;
        parent->reach = fmaxf(parent->reach, shared->reach_in_parent.value);
    }
}

/* Returns the furthest that the wind can move any part. */
static float max_sway(const MkRig *rig, Bounds *bounds, SharedBounds *by_definition) {
    float largest = 0;
    for (uint32_t node = 0; rig->feature_count > 0 && node < rig->node_count; node++) {
        const Bounds above = node == 0 ? (Bounds){.stretch = 1} : bounds[rig->nodes[node].parent];
        const MkTrait *trait = mk_rig_trait(rig, node);
        const float lean =
            trait && trait->kind == MK_TRAIT_SWAY ? glms_vec3_norm(trait->sway.lean) : 0;
        SharedBounds *shared = &by_definition[rig->nodes[node].definition];
        if (!shared->stretch.is_set)
            shared->stretch.value = mk_node_stretch(&rig->blueprint, mk_rig_definition(rig, node));
        shared->stretch.is_set = true;
        Bounds *own = &bounds[node];
        own->stretch = above.stretch * shared->stretch.value;
        own->sway = above.sway + lean * own->reach * own->reach * own->stretch * sqrtf(3);
        largest = fmaxf(largest, own->sway);
    }
    return largest;
}

bool mk_rig_measure(const MkRig *rig, MkExtent *extent, MkDiag *diag) {
    MkPosedScene rest;
    Bounds *bounds = mk_posed_scene_init(&rest, rig, diag)
                         ? mk_alloc(rig->node_count, sizeof *bounds, diag)
                         : NULL;
    SharedBounds *shared =
        bounds ? mk_alloc(rig->blueprint.nodes.count, sizeof *shared, diag) : NULL;
    const bool ok = shared != NULL;
    if (ok) {
        find_reaches(rig, bounds, shared);
        const MkBox box = bounds_of(rest.actors);
        const vec3s origin = mk_column(&rest.world[0], 3);
        MkNodeDef root = *mk_rig_definition(rig, 0);
        const bool moves = root.motion != MK_NONE;
        if (!moves)
            root.transform.col[3] = glms_vec4(glms_vec3_zero(), 1);
        /* A root joint that turns in its parent's frame moves its own origin, by a distance that
         * does not scale with the actor's size. `reach` cannot bound that. */
        const bool swings = root.kind == MK_NODE_JOINT && rig->joint_frame == MK_JOINT_FRAME_PARENT;
        *extent =
            (MkExtent){origin,
                       {{origin.x, box.min.y, origin.z}},
                       mk_box_centre(box),
                       reach_in_parent(rig, 0, &root, bounds[0].reach) +
                           (moves ? glms_vec3_norm(origin) : 0) + max_sway(rig, bounds, shared),
                       !swings && rig->light_count == 0 && rig->instances.count == 0};
    }
    mk_posed_scene_free(&rest);
    free(shared);
    free(bounds);
    return ok;
}
