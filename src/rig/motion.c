#include "rig/motion.h"

#include "base/elementary.h"

static const MkMotion *motion_at(const MkBlueprint *blueprint, uint32_t index) {
    return index == MK_NONE ? NULL : &blueprint->motions.items[index];
}

static mat4s matrix_of(const MkMotion *motion, double time) {
    const double periods = time / motion->period + motion->phase;
    const double fraction = periods - floor(periods);
    switch (motion->kind) {
    case MK_MOTION_SPIN: return mk_rotation(motion->axis, 360 * fraction);
    case MK_MOTION_SWING:
        return mk_rotation(motion->axis, motion->degrees * mk_sin(2 * M_PI * fraction));
    default: return mk_translation(glms_vec3_scale(motion->travel, (float)fraction));
    }
}

mat4s mk_node_transform(const MkBlueprint *blueprint, const MkNodeDef *node, double time) {
    if (node->motion == MK_NONE)
        return node->transform;
    mat4s later = glms_mat4_identity();
    for (const MkMotion *motion = motion_at(blueprint, node->motion); motion;
         motion = motion_at(blueprint, motion->earlier))
        later = mk_mat4_mul(mk_mat4_mul(later, motion->after), matrix_of(motion, time));
    return mk_mat4_mul(later, node->transform);
}

double mk_node_longest_period(const MkBlueprint *blueprint, const MkNodeDef *node) {
    double longest = 0;
    for (const MkMotion *motion = motion_at(blueprint, node->motion); motion;
         motion = motion_at(blueprint, motion->earlier))
        longest = fmax(longest, fabs(motion->period));
    return longest;
}

float mk_node_reach(const MkBlueprint *blueprint, const MkNodeDef *node, float reach) {
    float stretch = 1;
    float offset = 0;
    for (const MkMotion *motion = motion_at(blueprint, node->motion); motion;
         motion = motion_at(blueprint, motion->earlier)) {
        offset += stretch * glms_vec3_norm(mk_column(&motion->after, 3));
        stretch *= mk_max_stretch(&motion->after);
        offset += stretch * glms_vec3_norm(motion->travel);
    }
    return offset + stretch * (glms_vec3_norm(mk_column(&node->transform, 3)) +
                               mk_max_stretch(&node->transform) * reach);
}

float mk_node_stretch(const MkBlueprint *blueprint, const MkNodeDef *node) {
    float stretch = mk_max_stretch(&node->transform);
    for (const MkMotion *motion = motion_at(blueprint, node->motion); motion;
         motion = motion_at(blueprint, motion->earlier))
        stretch *= mk_max_stretch(&motion->after);
    return stretch;
}

/* Returns the period of a motion or a trait, where `index` counts the motions first and then the
 * traits. A trait that has no period gives 0. */
static double period_at(const MkBlueprint *blueprint, size_t index) {
    const size_t motions = blueprint->motions.count;
    if (index < motions)
        return fabs(motion_at(blueprint, (uint32_t)index)->period);
    const MkTrait *trait = &blueprint->traits.items[index - motions];
    return trait->kind == MK_TRAIT_SWAY ? fabs(trait->sway.period) : 0;
}

bool mk_find_periods(const MkBlueprint *blueprint, double *shortest, double *common) {
    /* The common period may be at most this multiple of the longest period. */
    enum { MAX_MULTIPLE = 12 };
    const size_t count = blueprint->motions.count + blueprint->traits.count;
    *shortest = *common = 0;
    for (size_t i = 0; i < count; i++) {
        const double period = period_at(blueprint, i);
        *shortest = period > 0 && (*shortest == 0 || period < *shortest) ? period : *shortest;
        *common = fmax(*common, period);
    }
    for (int multiple = 1; multiple <= MAX_MULTIPLE; multiple++) {
        size_t i = 0;
        while (i < count &&
               (period_at(blueprint, i) == 0 ||
                fabs(remainder(*common * multiple / period_at(blueprint, i), 1)) < 1e-4))
            i++;
        if (i == count) {
            *common *= multiple;
            return true;
        }
    }
    return false;
}
