#include "import/obj/obj_mesh.h"

#include "base/elementary.h"
#include "base/hash.h"
#include "base/hash_index.h"
#include "base/limits.h"
#include "mesh/closure.h"
#include "mesh/polygon.h"
#include "mesh/primitives.h"

/* A vertex in a smoothing group, whose normal is set once all the faces have been added. */
typedef struct SmoothVertex {
    uint32_t vertex; /* an index into the mesh's vertices */
    uint32_t sum;    /* an index into the sums */
} SmoothVertex;

typedef struct Builder {
    const MkObj *obj;
    MkMeshBuilder mesh;
    MK_ARRAY(SmoothVertex) smoothed;
    /* There is a sum of the faces' normals for each position in each smoothing group. */
    MK_ARRAY(vec3s) sums;
    MkHashIndex sums_by_key;
    /* These have room for one face's corners, and for the direction from each to the next. */
    vec3s *positions, *directions;
} Builder;

/* Normalises a vector. Unlike cglm's function, this copes with the tiny normals of tiny faces. */
static inline vec3s normalise(vec3s vector) {
    const float largest = glms_vec3_max(glms_vec3_abs(vector));
    return largest > 0 ? glms_vec3_normalize(glms_vec3_divs(vector, largest)) : vector;
}

/* Each face's contribution to a smooth normal is weighted by its angle at the vertex, so that the
 * result does not depend on how the surface is divided into faces. */
static float corner_angle(const vec3s *directions, size_t count, size_t i) {
    const vec3s to_previous = glms_vec3_negate(directions[i > 0 ? i - 1 : count - 1]);
    return mk_acos_to_float(mk_clamp(glms_vec3_dot(to_previous, directions[i]), -1, 1));
}

static vec3s vector_or_zero(const MkObjVectorArray *list, uint32_t number) {
    return number > 0 ? list->items[number - 1] : glms_vec3_zero();
}

static void add_to_sum(Builder *builder, uint64_t key, uint32_t vertex, vec3s weighted_normal) {
    size_t sum = builder->sums.count;
    if (!mk_hash_index_find(&builder->sums_by_key, mk_hash_mix(key), &sum) &&
        !(mk_array_push(&builder->sums, glms_vec3_zero()) &&
          mk_hash_index_add(&builder->sums_by_key, mk_hash_mix(key), sum)))
        return;
    builder->sums.items[sum] = glms_vec3_add(builder->sums.items[sum], weighted_normal);
    mk_array_push(&builder->smoothed, (SmoothVertex){vertex, (uint32_t)sum});
}

static void add_face(Builder *builder, const MkObjFace *face) {
    const MkObj *obj = builder->obj;
    const MkObjCorner *corners = obj->corners.items + face->first_corner;
    const size_t count = face->corner_count;
    vec3s *positions = builder->positions;
    for (size_t i = 0; i < count; i++)
        positions[i] = obj->positions.items[corners[i].position - 1];
    const vec3s flat = normalise(mk_polygon_normal(positions, count));
    for (size_t i = 0; face->smoothing_group && i < count; i++)
        builder->directions[i] =
            normalise(glms_vec3_sub(positions[i + 1 < count ? i + 1 : 0], positions[i]));
    const uint32_t first = (uint32_t)builder->mesh.vertices.count;
    for (size_t i = 0; i < count; i++) {
        const vec3s normal = normalise(vector_or_zero(&obj->normals, corners[i].normal));
        const bool is_given = glms_vec3_norm2(normal) > 0;
        const uint32_t vertex =
            mk_mesh_add_vertex(&builder->mesh, positions[i], is_given ? normal : flat,
                               glms_vec2(vector_or_zero(&obj->uvs, corners[i].uv)));
        if (!is_given && face->smoothing_group)
            add_to_sum(builder, (uint64_t)corners[i].position << 32 | face->smoothing_group, vertex,
                       glms_vec3_scale(flat, corner_angle(builder->directions, count, i)));
    }
    mk_polygon_triangulate(positions, count, first, &builder->mesh);
}

/* Where the normals cancel, each vertex keeps its face's. */
static void smooth_normals(Builder *builder) {
    vec3s *sums = builder->sums.items;
    for (size_t i = 0; i < builder->sums.count; i++)
        sums[i] = glms_vec3_norm2(sums[i]) > 0 ? normalise(sums[i]) : glms_vec3_zero();
    for (size_t i = 0; !builder->mesh.vertices.failed && i < builder->smoothed.count; i++) {
        const SmoothVertex smoothed = builder->smoothed.items[i];
        if (!glms_vec3_eq(sums[smoothed.sum], 0))
            builder->mesh.vertices.items[smoothed.vertex].normal = sums[smoothed.sum];
    }
}

static void add_faces(Builder *builder, const MkObjRunArray *runs, MkObjMesh *result) {
    const MkObj *obj = builder->obj;
    uint32_t material = UINT32_MAX;
    for (const MkObjRun *run = runs->items; run < runs->items + runs->count; run++) {
        for (size_t i = run->first_face; i < run->end_face; i++) {
            const MkObjFace *face = &obj->faces.items[i];
            if (face->corner_count == 0)
                continue;
            if (face->material != material) {
                material = face->material;
                mk_array_push(
                    &result->uses,
                    (MkMaterialUse){builder->mesh.indices.count,
                                    material > 0 ? obj->materials.items[material - 1] : NULL});
            }
            add_face(builder, face);
        }
    }
}

static size_t count_triangles(const MkObj *obj, const MkObjRunArray *runs) {
    size_t count = 0;
    for (const MkObjRun *run = runs->items; run < runs->items + runs->count; run++)
        for (size_t i = run->first_face; i < run->end_face; i++)
            if (obj->faces.items[i].corner_count > 0)
                count += obj->faces.items[i].corner_count - 2;
    return count;
}

bool mk_obj_build_mesh(MkObjMesh *result, const MkObj *obj, const char *object, const char *path,
                       MkDiag *diag) {
    const MkObjRunArray everything = {.items = &(MkObjRun){0, obj->faces.count}, .count = 1};
    const MkObjRunArray *runs = object ? mk_obj_find_object(obj, object) : &everything;
    if (!runs || count_triangles(obj, runs) == 0)
        return mk_fail(diag, "bad-obj", MK_IN_FILE(path),
                       "%s has no faces" MK_CURE "export it as a polygon mesh in OBJ format",
                       object ? mk_phrase("the object '%s'", object).text : "the file");
    return mk_obj_build_runs(result, obj, runs, path, diag);
}

bool mk_obj_build_runs(MkObjMesh *result, const MkObj *obj, const MkObjRunArray *runs,
                       const char *path, MkDiag *diag) {
    if (!mk_obj_check_triangle_count(count_triangles(obj, runs), MK_IN_FILE(path), diag))
        return false;

    vec3s positions[MK_MAX_POLYGON_CORNERS];
    vec3s directions[MK_MAX_POLYGON_CORNERS];
    Builder builder = {.obj = obj, .positions = positions, .directions = directions};
    add_faces(&builder, runs, result);
    smooth_normals(&builder);
    const bool ok =
        mk_array_check(&builder.smoothed, diag) && mk_array_check(&builder.sums, diag) &&
        mk_array_check(&builder.sums_by_key, diag) && mk_array_check(&result->uses, diag);
    mk_array_free(&builder.smoothed);
    mk_array_free(&builder.sums);
    mk_hash_index_free(&builder.sums_by_key);
    MkMesh *mesh = result->mesh = ok ? mk_mesh_finish(&builder.mesh, diag) : NULL;
    mk_mesh_builder_free(&builder.mesh);
    if (!mesh)
        return false;
    mesh->is_closed = mk_mesh_is_closed(mesh);
    mesh->has_uv = obj->uvs.count > 0;
    /* A sphere with several materials is kept, because they are assigned to its own triangles. */
    result->is_course_sphere =
        obj->materials.count <= 1 && result->uses.count == 1 && mk_mesh_is_course_sphere(mesh);
    return true;
}

void mk_obj_mesh_free(MkObjMesh *mesh) {
    mk_mesh_free(mesh->mesh);
    mk_array_free(&mesh->uses);
    *mesh = (MkObjMesh){0};
}

MkMesh *mk_obj_parse(char *text, const char *object, const char *path, MkDiag *diag) {
    MkObj obj = {0};
    MkArena arena = {0};
    MkObjMesh result = {0};
    if (mk_obj_read(&obj, text, path, &arena, diag))
        mk_obj_build_mesh(&result, &obj, object, path, diag);
    mk_array_free(&result.uses);
    mk_obj_free(&obj);
    mk_arena_free(&arena);
    return result.mesh;
}
