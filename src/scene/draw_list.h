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
    vec3s shift; /* of the base, by any wind above it. An item's matrix has this already */
} MkBend;

static inline vec3s mk_bend_offset(const MkBend *bend, vec3s point) {
    const float height = fmaxf(glms_vec3_dot(point, bend->up) - bend->base, 0);
    return glms_vec3_scale(bend->push, height * height);
}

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
    const MkLevel *level; /* or NULL */
} MkLight;

typedef struct MkDrawItem {
    mat4s model; /* to world space */
    const MkMesh *mesh;
    MkMaterial material;
    float glow;  /* the share of its colour that it shows without light */
    uint32_t id; /* 0 for a line */
    MkFacing facing;
    const MkSubmesh *submeshes; /* as many as its mesh has, in place of `material` but for the
                              colour of a highlight; or NULL, as the next two may be */
    const MkBend *bend;
    const MkLevel *level;
} MkDrawItem;

static inline size_t mk_item_submesh_count(const MkDrawItem *item) {
    return item->submeshes ? item->mesh->submesh_count : 1;
}

static inline MkSubmesh mk_item_submesh(const MkDrawItem *item, size_t index) {
    return item->submeshes
               ? item->submeshes[index]
               : (MkSubmesh){.count = item->mesh->index_count, .material = item->material};
}

/* Where wind takes its highest point, from where that would be. */
vec3s mk_item_lean(const MkDrawItem *item);

/* Where one puppet is in a list. */
typedef struct MkPosedActor {
    const MkRig *rig;
    const char *name; /* its actor's, or NULL */
    size_t first_item, first_node, first_feature;
} MkPosedActor;

/* An item for each part of each puppet in it, in tree order, and then any lines. It borrows their
 * meshes. */
typedef struct MkDrawList {
    MkDrawItem *items;
    size_t count;
    mat4s *world; /* of each of their nodes */
    size_t node_count;
    MkPosedActor *drawn;
    size_t drawn_count;
    MkPlacedFeature *features;
    size_t feature_count;
    MkLight lights[MK_MAX_LIGHTS]; /* if there are any, they replace the look's */
    size_t light_count;
    const MkEnvironment *environment; /* may be NULL */
} MkDrawList;

typedef struct MkCapacity {
    size_t puppets, nodes, items, features;
} MkCapacity;

/* What sets one of a rig's actors apart. Zero is right for a lone puppet. */
typedef struct MkRole {
    const char *name;
    uint32_t first_id;                 /* its parts are numbered from the next */
    const MkSubmesh *const *materials; /* as an actor has them */
} MkRole;

/* Room for all that it will ever hold, so that filling it cannot fail. */
bool mk_draw_list_reserve(MkDrawList *list, MkCapacity capacity, MkDiag *diag);
void mk_draw_list_clear(MkDrawList *list);

void mk_draw_list_add(MkDrawList *list, const MkRig *rig, const MkPose *pose, MkRole role);
void mk_draw_list_add_line(MkDrawList *list, vec3s from, vec3s to, MkColor color);

/* Where a node of one of its puppets is drawn, in the wind. */
vec3s mk_drawn_position(const MkDrawList *list, const MkPosedActor *drawn, uint32_t node,
                        MkInheritedFeatures inherited);

/* NULL if it is under none. */
const MkLevel *mk_drawn_level(const MkDrawList *list, const MkPosedActor *drawn,
                              MkInheritedFeatures inherited);

/* The same steps for one puppet alone. */
bool mk_draw_list_init(MkDrawList *list, const MkRig *rig, MkDiag *diag);
void mk_draw_list_fill(MkDrawList *list, const MkRig *rig, const MkPose *pose);

void mk_draw_list_free(MkDrawList *list);

/* Shows it as selected, in a colour that is far from its own. */
void mk_draw_item_highlight(MkDrawItem *item);
