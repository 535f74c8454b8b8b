/* A glTF node can only scale, turn and then translate, which is known as TRS. A matrix that shears
 * takes two such nodes. */
#pragma once

#include "base/maths.h"

typedef struct MkTrs {
    vec3s translation;
    versors rotation;
    vec3s scale;
} MkTrs;

#define MK_TRS_IDENTITY ((MkTrs){.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}})

/* The matrix is `outer` times `inner`, which only turns. */
typedef struct MkTrsPair {
    MkTrs outer, inner;
    bool shears; /* if not, `inner` is the identity */
} MkTrsPair;

/* Takes any affine matrix, even one that mirrors or flattens. If it scales nearly alike along each
 * axis, the result does so exactly. */
MkTrsPair mk_trs_split(const mat4s *matrix);

mat4s mk_trs_matrix(const MkTrs *trs);
bool mk_trs_is_identity(const MkTrs *trs);

static inline bool mk_trs_is_uniform(const MkTrs *trs) {
    return glms_vec3_eq(trs->scale, trs->scale.x);
}
