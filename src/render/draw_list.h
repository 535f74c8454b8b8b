/* Plain records of what to draw. The renderer sees nothing else of a puppet. */
#pragma once

#include "base/limits.h"
#include "base/memory.h"
#include "mesh/mesh.h"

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

typedef struct MkLighting {
    MkLight lights[MK_MAX_LIGHTS]; /* if there are any, they replace the look's */
    size_t count;
    MK_OPTIONAL(vec3s) ambient;
} MkLighting;

/* The list borrows its meshes, and whatever else its items point to. */
typedef struct MkDrawList {
    MkDrawItem *items;
    size_t count;
    MkLighting lighting;
} MkDrawList;

/* The list must have room for one more item. */
void mk_draw_list_add_line(MkDrawList *list, vec3s from, vec3s to, MkColor color);

/* Shows it as selected, in a colour that is far from its own. */
void mk_draw_item_highlight(MkDrawItem *item);
