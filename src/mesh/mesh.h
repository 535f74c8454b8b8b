/* Indexed triangle meshes. Front faces wind counter-clockwise. */
#pragma once

#include "base/buffer.h"
#include "mesh/material.h"

typedef struct MkVertex {
    vec3s position;
    vec3s normal;
    vec2s uv; /* measured from the texture's bottom left */
} MkVertex;

typedef struct MkBox {
    vec3s min, max;
} MkBox;

/* A range of triangles that share a material. */
typedef struct MkSubmesh {
    size_t first, count; /* a range of the mesh's indices */
    MkMaterial material;
    MkFinish finish;
    uint32_t id; /* its number in the id pass, or 0 for that of its part */
} MkSubmesh;

/* An influence is the pull of one bone on one vertex. A vertex's weights add up to 1. */
typedef struct MkInfluence {
    uint32_t bone;
    float weight;
} MkInfluence;

#define MK_NO_BONE UINT32_MAX

/* A delta is what a morph target adds to one vertex, at a weight of 1. */
typedef struct MkMorphDelta {
    uint32_t vertex;
    vec3s position, normal;
} MkMorphDelta;

/* A morph target lists only the vertices that it changes, in order. */
typedef struct MkMorphTarget {
    const char *name; /* not owned */
    MK_ARRAY(MkMorphDelta) deltas;
} MkMorphTarget;

/* A deformer says how morph targets and bones move a mesh's vertices. */
typedef struct MkDeformer {
    MK_ARRAY(MkMorphTarget) targets;
    /* A mesh's bones are those of a skin's joints that pull on it. This holds each one's index in
     * the skin, and is empty if the mesh has no weights. */
    MkIndexArray bones;
    MK_ARRAY(MkInfluence) influences;
    /* Vertex i has the influences from first_influences[i] up to first_influences[i + 1]. One that
     * has none stays with its part's node. */
    MkIndexArray first_influences;
    /* This has the bone with the greatest weight on each vertex, or MK_NO_BONE. */
    MkIndexArray heaviest_bones;
    /* This lists the first vertex of each triangle that is shaded flat. Such a triangle has three
     * consecutive vertices to itself. */
    MkIndexArray flat_triangles;
} MkDeformer;

/* A mesh never changes once it is loaded. */
typedef struct MkMesh {
    const MkVertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; /* three for each triangle */
    size_t index_count;
    void *storage[2]; /* the vertex and index arrays if the mesh owns them; otherwise NULL */
    MkBox bounds;
    uint64_t hash;  /* of the vertices and indices */
    bool is_closed; /* from outside, only front faces can be seen */
    bool is_convex; /* set only if the mesh is known to be convex */
    bool has_uv;
    bool is_sphere;    /* stands for the unit sphere, which can be drawn exactly */
    bool is_billboard; /* turns about its y axis to face the eye */
    bool uv_ends[2];   /* for u and v: the surface ends at 0 and 1 instead of wrapping round */

    /* The submeshes are built only if a part needs them. They cover all the triangles. */
    MkSubmesh *submeshes;
    size_t submesh_count;

    /* Each of these arrays is NULL, or has an element for each vertex. The hash covers them. */
    vec4s *colors; /* multiply the base colour and the opacity; in linear light */
    vec2s *second_uvs;

    struct MkDeformer *deformer; /* NULL for a rigid mesh */
    /* This is NULL unless the mesh is the result of deforming another. It then borrows all but its
     * vertices from that one, and is never freed. */
    const struct MkMesh *rest;
    const struct MkRegion *region; /* NULL unless it is part of a game level */
} MkMesh;

void mk_mesh_free(MkMesh *mesh);

/* Sets the bounds from the vertices, of which there must be at least one. */
void mk_mesh_compute_bounds(MkMesh *mesh);
void mk_mesh_compute_hash(MkMesh *mesh);

/* Returns a hash of the submeshes' materials. */
uint64_t mk_submeshes_hash(const MkSubmesh *submeshes, size_t count);

/* A zeroed builder is empty. */
typedef struct MkMeshBuilder {
    MK_ARRAY(MkVertex) vertices;
    MkIndexArray indices;
} MkMeshBuilder;

/* Returns the vertex's index. */
uint32_t mk_mesh_add_vertex(MkMeshBuilder *builder, vec3s position, vec3s normal, vec2s uv);
void mk_mesh_add_triangle(MkMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c);

/* Builds a mesh in which equal vertices are merged, and empties the builder. Returns NULL if memory
 * has run out. */
MkMesh *mk_mesh_finish(MkMeshBuilder *builder, MkDiag *diag);
void mk_mesh_builder_free(MkMeshBuilder *builder);

/* This box holds nothing, and its union with another is the other. */
#define MK_EMPTY_BOX                                                                               \
    ((MkBox){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

static inline MkBox mk_box_union(MkBox a, MkBox b) {
    return (MkBox){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline MkBox mk_box_with_point(MkBox box, vec3s point) {
    return mk_box_union(box, (MkBox){point, point});
}

static inline bool mk_box_holds(MkBox box, vec3s point) {
    return glms_vec3_eqv(glms_vec3_minv(glms_vec3_maxv(point, box.min), box.max), point);
}

static inline vec3s mk_box_centre(MkBox box) {
    return glms_vec3_scale(glms_vec3_add(box.min, box.max), 0.5F);
}

/* Bit 0 of `corner` chooses the side in x, bit 1 in y and bit 2 in z. */
static inline vec3s mk_box_corner(MkBox box, int corner) {
    return mk_vec3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                   corner & 4 ? box.max.z : box.min.z);
}
