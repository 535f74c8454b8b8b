/* Plain records of what to draw. The renderer sees nothing else of a puppet. */
#pragma once

#include "rig/pose.h"

typedef struct MkDrawItem {
    mat4s model; /* to world space */
    const MkMesh *mesh;
    MkMaterial material;
    float glow; /* the share of its colour that it shows without light */
    uint32_t id;
} MkDrawItem;

/* One item for each of a rig's parts, in tree order. It borrows the rig's meshes. */
typedef struct MkDrawList {
    MkDrawItem *items;
    size_t count;
    mat4s *world; /* of each of the rig's nodes */
} MkDrawList;

bool mk_draw_list_init(MkDrawList *list, const MkRig *rig, MkDiag *diag);
void mk_draw_list_fill(MkDrawList *list, const MkRig *rig, const MkPose *pose);
void mk_draw_list_free(MkDrawList *list);

/* Shows it as selected, in a colour that is far from its own. */
void mk_draw_item_highlight(MkDrawItem *item);
