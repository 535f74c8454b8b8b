/* Plain records of what to draw. The renderer sees nothing else of a puppet. */
#pragma once

#include "rig/pose.h"

typedef enum MkFacing {
    MK_FACING_FIXED,
    MK_FACING_LINE, /* along its x, turned to the eye and of one width on screen. It shows only in
                       colour */
} MkFacing;

typedef struct MkDrawItem {
    mat4s model; /* to world space */
    const MkMesh *mesh;
    MkMaterial material;
    float glow;  /* the share of its colour that it shows without light */
    uint32_t id; /* 0 for a line */
    MkFacing facing;
} MkDrawItem;

/* Where one puppet is in a list. */
typedef struct MkDrawn {
    const MkRig *rig;
    const char *name; /* its actor's, or NULL */
    size_t first_item, first_node;
} MkDrawn;

/* An item for each part of each puppet in it, in tree order, and then any lines. It borrows their
 * meshes. */
typedef struct MkDrawList {
    MkDrawItem *items;
    size_t count;
    mat4s *world; /* of each of their nodes */
    size_t node_count;
    MkDrawn *drawn;
    size_t drawn_count;
} MkDrawList;

/* Room for all that it will ever hold, so that filling it cannot fail. */
bool mk_draw_list_reserve(MkDrawList *list, size_t puppets, size_t nodes, size_t items,
                          MkDiag *diag);
void mk_draw_list_clear(MkDrawList *list);

/* Its parts are numbered from `first_id` + 1. */
void mk_draw_list_add(MkDrawList *list, const MkRig *rig, const MkPose *pose, const char *name,
                      uint32_t first_id);
void mk_draw_list_add_line(MkDrawList *list, vec3s from, vec3s to, MkColor color);

/* The same steps for one puppet alone. */
bool mk_draw_list_init(MkDrawList *list, const MkRig *rig, MkDiag *diag);
void mk_draw_list_fill(MkDrawList *list, const MkRig *rig, const MkPose *pose);

void mk_draw_list_free(MkDrawList *list);

/* Shows it as selected, in a colour that is far from its own. */
void mk_draw_item_highlight(MkDrawItem *item);
