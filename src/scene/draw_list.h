/* Plain records of what to draw. The renderer sees nothing else of a puppet. */
#pragma once

#include "rig/pose.h"

typedef enum MkFacing {
    MK_FACING_FIXED,
    MK_FACING_UPRIGHT, /* turned about its y to the eye */
    MK_FACING_LINE, /* along its x, turned to the eye and of one width on screen. It shows only in
                       colour */
} MkFacing;

/* Wind: a point that is h above the base moves by push * h * h. */
typedef struct MkBend {
    vec3s push, up;
    float base;
} MkBend;

/* One version of a node, which shows while its reach spans this many pixels. */
typedef struct MkLevel {
    vec3s origin;
    float reach, from, to;
    const struct MkLevel *outer;
} MkLevel;

typedef union MkPlacedFeature {
    MkBend bend;
    MkLevel level;
} MkPlacedFeature;

typedef struct MkLight {
    vec4s place; /* a point; or with a w of 0, the direction towards it */
    vec3s color;
    float range;
} MkLight;

typedef struct MkDrawItem {
    mat4s model; /* to world space */
    const MkMesh *mesh;
    MkMaterial material;
    float glow;  /* the share of its colour that it shows without light */
    uint32_t id; /* 0 for a line */
    MkFacing facing;
    bool uses_runs;     /* takes its mesh's materials, but for the colour of a highlight */
    const MkBend *bend; /* or NULL, as the next may be */
    const MkLevel *level;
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
    MkPlacedFeature *features;
    size_t feature_count;
    MkLight lights[MK_MAX_LIGHTS]; /* if there are any, they replace the look's */
    size_t light_count;
    const MkSetting *setting; /* may be NULL */
} MkDrawList;

typedef struct MkCapacity {
    size_t puppets, nodes, items, features;
} MkCapacity;

/* What sets one of a rig's actors apart. Zero is right for a lone puppet. */
typedef struct MkRole {
    const char *name;
    uint32_t first_id; /* its parts are numbered from the next */
    const MkMaterial *const *materials;
} MkRole;

/* Room for all that it will ever hold, so that filling it cannot fail. */
bool mk_draw_list_reserve(MkDrawList *list, MkCapacity capacity, MkDiag *diag);
void mk_draw_list_clear(MkDrawList *list);

void mk_draw_list_add(MkDrawList *list, const MkRig *rig, const MkPose *pose, MkRole role);
void mk_draw_list_add_line(MkDrawList *list, vec3s from, vec3s to, MkColor color);

/* The same steps for one puppet alone. */
bool mk_draw_list_init(MkDrawList *list, const MkRig *rig, MkDiag *diag);
void mk_draw_list_fill(MkDrawList *list, const MkRig *rig, const MkPose *pose);

void mk_draw_list_free(MkDrawList *list);

/* Shows it as selected, in a colour that is far from its own. */
void mk_draw_item_highlight(MkDrawItem *item);
