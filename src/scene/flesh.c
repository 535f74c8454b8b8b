#include "scene/flesh.h"

#include "scene/skin_weights.h"

/* A body is not round, and wears clothes, so its surface may be this many radii from a joint. */
static const float OWN_REACH = 2;
/* A shoulder or a hip is sunk in the torso, which is thicker than the limb. This many of the
 * torso's radii reach its near side, but not its far one. */
static const float NEIGHBOUR_REACH = 1.5F;

/* About this many of a skin's vertices are measured, and at least one of each joint's. */
enum { ENOUGH_VERTICES = 3000 };

/* These are sums over the offsets of a joint's vertices from it. Each of `mixed` is for the product
 * of an axis and the next. */
typedef struct Moments {
    double count, sum[3], squares[3], mixed[3];
} Moments;

static void add_skin(const MkPosedActor *actor, size_t index, Moments *all) {
    const MkRig *rig = actor->rig;
    const MkDrawItem *item = &actor->items[index];
    const size_t step = 1 + item->mesh->vertex_count / ENOUGH_VERTICES;
    for (size_t i = 0, next = 0; i < item->mesh->vertex_count; i++) {
        const uint32_t heaviest = item->mesh->deformer->heaviest_bones.items[i];
        if (heaviest == MK_NO_BONE)
            continue;
        const uint32_t joint = mk_bone_joint(rig, &rig->parts[index], heaviest);
        Moments *moments = &all[joint];
        if (i < next && moments->count > 0)
            continue;
        next = i + step;
        const vec3s offset =
            glms_vec3_sub(mk_transform_point(&item->model, item->mesh->vertices[i].position),
                          mk_column(&actor->world[rig->joints[joint].node], 3));
        moments->count++;
#pragma GCC unroll 3
        for (int a = 0; a < 3; a++) {
            moments->sum[a] += offset.raw[a];
            moments->squares[a] += (double)offset.raw[a] * offset.raw[a];
            moments->mixed[a] += (double)offset.raw[a] * offset.raw[(a + 1) % 3];
        }
    }
}

static double product_sum(const Moments *moments, int a, int b) {
    return a == b ? moments->squares[a] : moments->mixed[b == (a + 1) % 3 ? a : b];
}

static float radius_of(const Moments *moments) {
    double squares = 0;
    double along_bone = 0;
    double bone_squared = DBL_MIN;
    for (int a = 0; a < 3; a++) {
        squares += moments->squares[a];
        bone_squared += moments->sum[a] * moments->sum[a];
        for (int b = 0; b < 3; b++)
            along_bone += moments->sum[a] * product_sum(moments, a, b) * moments->sum[b];
    }
    return (float)sqrt(fmax(squares - along_bone / bone_squared, 0) / moments->count);
}

MkFlesh *mk_flesh_measure(const MkPosedActor *actor, MkDiag *diag) {
    const MkRig *rig = actor->rig;
    Moments *moments = mk_alloc(rig->joint_count, sizeof *moments, diag);
    MkFlesh *flesh = moments ? mk_alloc(rig->joint_count, sizeof *flesh, diag) : NULL;
    for (size_t part = 0; flesh && part < rig->part_count; part++)
        if (mk_part_is_skinned(&rig->parts[part]) && !rig->parts[part].is_hidden)
            add_skin(actor, part, moments);
    for (uint32_t joint = 0; flesh && joint < rig->joint_count; joint++) {
        const uint32_t parent = rig->joints[joint].parent;
        const MkFlesh above = parent == MK_NONE ? (MkFlesh){0, MK_NONE, MK_NONE} : flesh[parent];
        flesh[joint] = moments[joint].count > 0
                           ? (MkFlesh){radius_of(&moments[joint]), joint, above.owner}
                           : above;
    }
    free(moments);
    return flesh;
}

static bool is_within_two_above(const MkFlesh *flesh, const MkFlesh *upper, const MkFlesh *lower) {
    return lower->parent != MK_NONE &&
           (lower->parent == upper->owner || flesh[lower->parent].parent == upper->owner);
}

/* Only the joint's near relatives count, so that a hand on the chest still hides the spine. */
bool mk_flesh_surrounds(const MkFlesh *flesh, uint32_t joint, uint32_t mover, float distance) {
    if (mover == joint)
        return true;
    if (mover == MK_NONE || flesh[mover].owner == MK_NONE || flesh[joint].owner == MK_NONE)
        return false;
    const MkFlesh *own = &flesh[joint];
    const MkFlesh *other = &flesh[mover];
    const float reach = OWN_REACH * own->radius;
    if (other->parent == own->parent || is_within_two_above(flesh, other, own))
        return distance <= fmaxf(reach, NEIGHBOUR_REACH * other->radius);
    return is_within_two_above(flesh, own, other) && distance <= reach;
}
