#include "rig/features.h"

#include "mesh/reach.h"
#include "rig/pose.h"

#include <stdlib.h>

static bool add_feature(MkRig *rig, uint32_t node, MkInheritedFeatures *inherited, MkDiag *diag) {
    const MkTrait *trait = mk_rig_trait(rig, node);
    const uint32_t index = (uint32_t)rig->feature_count++;
    const uint32_t level_depth =
        (inherited->level == MK_NONE ? 0 : rig->features[inherited->level].level_depth) +
        (trait->kind == MK_TRAIT_LEVEL);
    rig->features[index] = (MkFeature){trait, node, *inherited, 0, level_depth};
    /* Drawing a part tests every level that it is in. */
    if (level_depth > MK_MAX_LEVEL_DEPTH)
        return mk_fail(diag, "levels-too-deep", mk_rig_node_where(rig, node),
                       "levels of detail may lie at most %d deep in each other" MK_CURE
                       "use add_child for the inner ones",
                       MK_MAX_LEVEL_DEPTH);
    if (trait->kind == MK_TRAIT_SWAY)
        inherited->sway = index;
    else if (trait->kind == MK_TRAIT_LEVEL)
        inherited->level = index;
    /* Models' lights are not counted, because they give way when there are too many. */
    else if (trait->kind != MK_TRAIT_MODEL_LIGHT && ++rig->light_count > MK_MAX_LIGHTS)
        return mk_fail(diag, "too-many-lights", mk_rig_node_where(rig, node),
                       "there may be at most %d lights, counting each instance" MK_CURE
                       "let the rest only seem to shine, with set_emission",
                       MK_MAX_LIGHTS);
    return true;
}

static bool list_features(MkRig *rig, MkDiag *diag) {
    size_t count = 0;
    for (uint32_t node = 0; node < rig->node_count; node++)
        count += mk_rig_trait(rig, node) != NULL;
    rig->features = mk_alloc(count, sizeof *rig->features, diag);
    MkInheritedFeatures *inherited_by_node =
        rig->features ? mk_alloc(rig->node_count, sizeof *inherited_by_node, diag) : NULL;
    bool ok = inherited_by_node != NULL;
    for (uint32_t node = 0; ok && node < rig->node_count; node++) {
        const MkNodeKind kind = mk_rig_definition(rig, node)->kind;
        inherited_by_node[node] =
            node == 0 ? MK_NO_FEATURES : inherited_by_node[rig->nodes[node].parent];
        ok = !mk_rig_trait(rig, node) || add_feature(rig, node, &inherited_by_node[node], diag);
        if (kind == MK_NODE_PART)
            rig->parts[rig->nodes[node].slot].inherited = inherited_by_node[node];
        else if (kind == MK_NODE_JOINT)
            rig->joints[rig->nodes[node].slot].inherited = inherited_by_node[node];
    }
    free(inherited_by_node);
    return ok;
}

/* Sets each level's `reach` to its bounding radius in world units. A nested level is treated as its
 * bounding sphere, so that no part is visited twice. */
static void measure_each_level(MkRig *rig, const mat4s *world) {
    for (const MkPart *part = rig->parts; part < rig->parts + rig->part_count; part++) {
        if (part->inherited.level == MK_NONE)
            continue;
        MkFeature *level = &rig->features[part->inherited.level];
        level->reach = fmaxf(level->reach, mk_placed_farthest(part->mesh, &world[part->node],
                                                              mk_column(&world[level->node], 3)));
    }
    for (size_t i = rig->feature_count; i-- > 0;) {
        const MkFeature *inner = &rig->features[i];
        if (inner->trait->kind != MK_TRAIT_LEVEL || inner->inherited.level == MK_NONE)
            continue;
        MkFeature *outer = &rig->features[inner->inherited.level];
        outer->reach = fmaxf(outer->reach,
                             inner->reach + glms_vec3_distance(mk_column(&world[inner->node], 3),
                                                               mk_column(&world[outer->node], 3)));
    }
}

/* Gives all of a node's levels the radius of the finest, converted to the node's own units. The
 * finest comes first among the features, so it is measured before the others need it. */
static bool measure_levels(MkRig *rig, MkDiag *diag) {
    MkPose rest = {0};
    mat4s *world = mk_alloc(rig->node_count, sizeof *world, diag);
    float *finest = world ? mk_alloc(rig->node_count, sizeof *finest, diag) : NULL;
    const bool ok = finest && mk_pose_init(&rest, rig, diag);
    if (ok) {
        mk_rig_place(rig, &rest, world);
        measure_each_level(rig, world);
    }
    for (MkFeature *level = rig->features; ok && level < rig->features + rig->feature_count;
         level++) {
        if (level->trait->kind != MK_TRAIT_LEVEL)
            continue;
        const float unit = mk_longest_axis(&world[level->node]);
        float *shared = &finest[rig->nodes[level->node].parent];
        if (isinf(level->trait->level.to) && unit > 0)
            *shared = level->reach / unit;
        level->reach = *shared;
    }
    mk_pose_free(&rest);
    free(finest);
    free(world);
    return ok;
}

bool mk_rig_list_features(MkRig *rig, MkDiag *diag) {
    return rig->blueprint.traits.count == 0 ||
           (list_features(rig, diag) && measure_levels(rig, diag));
}
