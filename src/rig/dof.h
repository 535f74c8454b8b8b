/* Degrees of freedom. A joint is a run of them, and a pose holds their values. */
#pragma once

#include "base/maths.h"

#include <stdint.h>

/* An angle is in degrees, and a distance in the joint's own units. */
typedef struct MkRange {
    double min, init, max;
} MkRange;

static inline bool mk_range_is_free(MkRange range) {
    return range.min < range.max;
}

static inline bool mk_range_holds(MkRange range, double value) {
    return value >= range.min && value <= range.max;
}

typedef enum MkDofKind {
    MK_DOF_TURN,       /* one value: the angle about the axis, counter-clockwise */
    MK_DOF_SLIDE,      /* one value: the distance along the axis */
    MK_DOF_QUATERNION, /* four values, x y z w, of unit length; it has no axis and no range */
} MkDofKind;

/* The most that one joint may have. Sliding along three axes and turning about three takes six. */
enum { MK_MAX_JOINT_DOFS = 8 };

/* A degree of freedom as an importer describes it. */
typedef struct MkDofDef {
    MkRange range; /* it is locked if the ends are equal */
    vec3s axis;    /* of unit length, in the joint's own space */
    MkDofKind kind;
    uint32_t name; /* an offset into the blueprint's strings */
} MkDofDef;

/* A degree of freedom of one of a rig's joints. */
typedef struct MkDof {
    const char *name; /* unique within its joint */
    MkRange range;
    vec3s axis;
    MkDofKind kind;
    uint32_t joint;
    uint32_t value; /* where its values start in a pose's */
} MkDof;

static inline bool mk_dof_is_scalar(const MkDof *dof) {
    return dof->kind != MK_DOF_QUATERNION;
}

static inline size_t mk_dof_value_count(const MkDof *dof) {
    return mk_dof_is_scalar(dof) ? 1 : 4;
}

static inline bool mk_dof_is_free(const MkDof *dof) {
    return !mk_dof_is_scalar(dof) || mk_range_is_free(dof->range);
}

/* Returns what follows a value when it is shown to people: a degree sign, or nothing. */
const char *mk_dof_unit(const MkDof *dof);

/* In each of these, `values` are all of a pose's. */

void mk_dof_rest(const MkDof *dof, double *values);
bool mk_dof_is_at_rest(const MkDof *dof, const double *values);
versors mk_dof_quaternion(const MkDof *dof, const double *values);
void mk_dof_set_quaternion(const MkDof *dof, versors quaternion, double *values);
/* Multiplies the transforms of a joint's degrees of freedom from left to right, so that each moves
 * the axes of those after it. */
mat4s mk_dofs_transform(const MkDof *dofs, size_t count, const double *values);
