#include "rig/partial_pose.h"

#include "base/hash.h"

#include <string.h>

bool mk_partial_pose_init(MkPartialPose *partial, const MkRig *rig, MkDiag *diag) {
    *partial =
        (MkPartialPose){.rig = rig, .is_set.dofs = mk_alloc(rig->dof_count, sizeof(bool), diag)};
    return partial->is_set.dofs && mk_pose_init(&partial->pose, rig, diag);
}

void mk_partial_pose_free(MkPartialPose *partial) {
    mk_pose_free(&partial->pose);
    free(partial->is_set.dofs);
    *partial = (MkPartialPose){0};
}

void mk_partial_pose_clear(MkPartialPose *partial) {
    memset(partial->is_set.dofs, 0, partial->rig->dof_count * sizeof(bool));
    partial->is_set = (MkPoseMask){.dofs = partial->is_set.dofs};
}

void mk_partial_pose_copy(MkPartialPose *to, const MkPartialPose *from) {
    bool *dofs = memcpy(to->is_set.dofs, from->is_set.dofs, from->rig->dof_count * sizeof(bool));
    to->is_set = from->is_set;
    to->is_set.dofs = dofs;
    mk_pose_copy(&to->pose, &from->pose);
}

MkPartialPose *mk_partial_pose_clone(const MkPartialPose *partial, MkArena *arena, MkDiag *diag) {
    const MkRig *rig = partial->rig;
    MkPartialPose *clone = mk_arena_alloc(arena, 1, sizeof *clone, diag);
    double *values = clone ? mk_arena_alloc(arena, rig->value_count, sizeof *values, diag) : NULL;
    bool *dofs = values ? mk_arena_alloc(arena, rig->dof_count, sizeof *dofs, diag) : NULL;
    if (!dofs)
        return NULL;
    *clone = (MkPartialPose){.rig = rig, .pose.values = values, .is_set.dofs = dofs};
    mk_partial_pose_copy(clone, partial);
    return clone;
}

uint64_t mk_partial_pose_hash(const MkPartialPose *partial) {
    const MkPose *pose = &partial->pose;
    const MkRig *rig = partial->rig;
    /* Each member's index is mixed in, so that the same number in another member gives another
     * hash. */
    uint64_t hash = mk_hash_mix((uintptr_t)rig);
    for (size_t i = 0; i < rig->dof_count; i++)
        if (partial->is_set.dofs[i])
            hash = mk_hash_bytes(mk_hash_mix(hash + i), &pose->values[rig->dofs[i].value],
                                 mk_dof_value_count(&rig->dofs[i]) * sizeof *pose->values);
    for (size_t i = 0; i < 3; i++)
        if (partial->is_set.position[i])
            hash = mk_hash_bytes(mk_hash_mix(hash + i), &pose->position.raw[i], sizeof(float));
    return partial->is_set.orientation
               ? mk_hash_bytes(hash, &pose->orientation, sizeof pose->orientation)
               : hash;
}

void mk_partial_pose_apply(const MkPartialPose *partial, MkPose *pose) {
    for (size_t i = 0; i < partial->rig->dof_count; i++) {
        const MkDof *dof = &partial->rig->dofs[i];
        for (size_t value = 0; partial->is_set.dofs[i] && value < mk_dof_value_count(dof); value++)
            pose->values[dof->value + value] = partial->pose.values[dof->value + value];
    }
    for (size_t i = 0; i < 3; i++)
        if (partial->is_set.position[i])
            pose->position.raw[i] = partial->pose.position.raw[i];
    if (partial->is_set.orientation)
        pose->orientation = partial->pose.orientation;
}
