/* How two placed parts lie to each other. */
#pragma once

#include "render/draw_list.h"

/* The share of a part's size that counts as well inside it. */
#define MK_SOLID_CORE 0.8F

typedef struct MkSolid {
    const MkMesh *mesh;
    mat4s model;
    MkInverse inverse;
    vec3s centre;
    float radius;   /* of a ball about the centre that holds it; 0 if it draws nothing */
    vec3s spine[5]; /* points along its longest axis */
} MkSolid;

MkSolid mk_solid(const MkDrawItem *item);

/* Whether their convex hulls are certainly further apart than `gap`. */
bool mk_solids_are_apart(const MkSolid *a, const MkSolid *b, float gap);

/* Whether the point is inside it, once it is enlarged by a factor. */
bool mk_solid_holds(const MkSolid *solid, vec3s point, float enlargement);

/* Whether the spine of one is well inside the other, which is more than a touch. */
bool mk_solids_interpenetrate(const MkSolid *a, const MkSolid *b);
