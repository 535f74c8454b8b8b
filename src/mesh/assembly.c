#include "mesh/assembly.h"

#include "base/hash.h"
#include "base/hash_index.h"
#include "base/memory.h"
#include "mesh/deform.h"

/* Holds a mesh's arrays while they grow. */
typedef struct Assembly {
    MkMeshBuilder builder;
    MK_ARRAY(vec4s) colors;
    MK_ARRAY(vec2s) second_uvs;
    bool has_colors, has_second_uvs, has_weights;
    MkDeformer *deformer; /* NULL if no surface has weights or morph targets */
    MkHashIndex bones_by_joint;
    MkIndexArray sources; /* for each vertex that the current surface adds, its index there */
} Assembly;

/* Surfaces often share one long array of vertices, so each copies only those that it uses. An array
 * as long as the range of its indices finds them fastest, unless they are few and far apart. */
static bool list_used_vertices(Assembly *assembly, const MkSurface *surface, MkDiag *diag) {
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t i = 0; i < surface->index_count; i++) {
        least = surface->indices[i] < least ? surface->indices[i] : least;
        most = surface->indices[i] > most ? surface->indices[i] : most;
    }
    const size_t range = (size_t)most - least + 1;
    const size_t slot_count = range < 2 * surface->index_count ? range : 2 * surface->index_count;
    uint32_t *slots =
        mk_alloc(slot_count, sizeof *slots, diag); /* a place in `sources` plus one, or 0 */
    MkIndexArray *sources = &assembly->sources;
    const size_t first = assembly->builder.vertices.count;
    for (size_t i = 0; slots && i < surface->index_count; i++) {
        const uint32_t source = surface->indices[i];
        size_t slot = slot_count == range ? source - least : mk_hash_mix(source) % slot_count;
        while (slots[slot] && sources->items && sources->items[slots[slot] - 1] != source)
            slot = (slot + 1) % slot_count;
        if (!slots[slot] && mk_array_push(sources, source))
            slots[slot] = (uint32_t)sources->count;
        mk_array_push(&assembly->builder.indices, (uint32_t)(first + slots[slot] - 1));
    }
    const bool ok = slots != NULL;
    free(slots);
    return ok;
}

/* A flat triangle cannot share its vertices, because it has a normal of its own. */
static void list_corners(Assembly *assembly, const MkSurface *surface) {
    const size_t first = assembly->builder.vertices.count;
    mk_array_append(&assembly->sources, surface->indices, surface->index_count);
    for (size_t i = 0; i < surface->index_count; i++) {
        mk_array_push(&assembly->builder.indices, (uint32_t)(first + i));
        if (assembly->deformer && i % 3 == 0)
            mk_array_push(&assembly->deformer->flat_triangles, (uint32_t)(first + i));
    }
}

static vec2s uv_of(const MkSurface *surface, int set, size_t vertex) {
    const vec2s uv = surface->uvs[set] ? surface->uvs[set][vertex] : glms_vec2_zero();
    return surface->v_runs_down ? (vec2s){{uv.x, 1 - uv.y}} : uv;
}

static vec4s color_of(const MkSurface *surface, size_t vertex) {
    vec4s color = glms_vec4_one();
    for (size_t i = 0; surface->colors && i < surface->color_width; i++)
        color.raw[i] = glm_clamp_zo(surface->colors[vertex * surface->color_width + i]);
    return color;
}

static uint32_t bone_of(Assembly *assembly, uint32_t joint) {
    MkIndexArray *bones = &assembly->deformer->bones;
    size_t bone = bones->count;
    if (!mk_hash_index_find(&assembly->bones_by_joint, mk_hash_mix(joint), &bone)) {
        mk_hash_index_add(&assembly->bones_by_joint, mk_hash_mix(joint), bones->count);
        mk_array_push(bones, joint);
    }
    return (uint32_t)bone;
}

static uint32_t heaviest_bone_from(const MkDeformer *deformer, size_t first) {
    const MkInfluence *heaviest = NULL;
    for (size_t i = first; i < deformer->influences.count; i++)
        if (!heaviest || deformer->influences.items[i].weight > heaviest->weight)
            heaviest = &deformer->influences.items[i];
    return heaviest ? heaviest->bone : MK_NO_BONE;
}

static void add_influences(Assembly *assembly, const MkSurface *surface, size_t vertex) {
    MkDeformer *deformer = assembly->deformer;
    const size_t first = deformer->influences.count;
    float total = 0;
    for (size_t i = 0; i < 4 * surface->weight_set_count; i++) {
        const MkWeightSet *set = &surface->weight_sets[i / 4];
        const float weight = set->weights[4 * vertex + i % 4];
        if (weight <= 0)
            continue;
        const uint32_t bone = bone_of(assembly, set->joints[4 * vertex + i % 4]);
        mk_array_push(&deformer->influences, (MkInfluence){bone, weight});
        total += weight;
    }
    for (size_t i = first; i < deformer->influences.count; i++)
        deformer->influences.items[i].weight /= total;
    /* A vertex whose weights are all zero follows its first joint, as it does in other viewers. */
    if (total == 0 && surface->weight_set_count > 0) {
        const uint32_t bone = bone_of(assembly, surface->weight_sets[0].joints[4 * vertex]);
        mk_array_push(&deformer->influences, (MkInfluence){bone, 1});
    }
    mk_array_push(&deformer->first_influences, (uint32_t)deformer->influences.count);
    mk_array_push(&deformer->heaviest_bones, heaviest_bone_from(deformer, first));
}

static void add_vertex(Assembly *assembly, const MkSurface *surface, size_t source) {
    mk_mesh_add_vertex(&assembly->builder, surface->positions[source],
                       surface->normals ? surface->normals[source] : glms_vec3_zero(),
                       uv_of(surface, 0, source));
    if (assembly->has_colors)
        mk_array_push(&assembly->colors, color_of(surface, source));
    if (assembly->has_second_uvs)
        mk_array_push(&assembly->second_uvs, uv_of(surface, 1, source));
    if (assembly->has_weights)
        add_influences(assembly, surface, source);
}

static void add_deltas(const Assembly *assembly, MkSurfaceTarget from, size_t first_vertex,
                       MkMorphTarget *to) {
    for (size_t i = 0; (from.positions || from.normals) && i < assembly->sources.count; i++) {
        const uint32_t source = assembly->sources.items[i];
        const MkMorphDelta delta = {(uint32_t)(first_vertex + i),
                                    from.positions ? from.positions[source] : glms_vec3_zero(),
                                    from.normals ? from.normals[source] : glms_vec3_zero()};
        if (!glms_vec3_eq(delta.position, 0) || !glms_vec3_eq(delta.normal, 0))
            mk_array_push(&to->deltas, delta);
    }
}

static bool add_surface(Assembly *assembly, const MkSurface *surface, MkSubmesh *submesh,
                        MkDiag *diag) {
    MkMeshBuilder *builder = &assembly->builder;
    const size_t first = builder->vertices.count;
    *submesh = (MkSubmesh){builder->indices.count, surface->index_count, surface->material,
                           .finish = *surface->material.finish};
    submesh->material.finish = &submesh->finish;
    assembly->sources.count = 0;
    if (!surface->normals)
        list_corners(assembly, surface);
    else if (!list_used_vertices(assembly, surface, diag))
        return false;
    for (size_t i = 0; i < assembly->sources.count; i++)
        add_vertex(assembly, surface, assembly->sources.items[i]);
    if (!mk_array_check(&assembly->sources, diag) || !mk_array_check(&builder->vertices, diag))
        return false;
    for (size_t i = first; !surface->normals && i < builder->vertices.count; i += 3)
        mk_shade_flat(&builder->vertices.items[i]);
    for (size_t i = 0; i < surface->target_count; i++)
        add_deltas(assembly, surface->targets[i], first, &assembly->deformer->targets.items[i]);
    return true;
}

/* Decides which arrays the mesh has. A surface that lacks one gets neutral values. */
static bool prepare(Assembly *assembly, const MkSurface *surfaces, size_t count, MkMesh *mesh,
                    MkDiag *diag) {
    size_t target_count = 0;
    for (const MkSurface *surface = surfaces; surface < surfaces + count; surface++) {
        mesh->has_uv |= surface->uvs[0] != NULL;
        assembly->has_second_uvs |= surface->uvs[1] != NULL;
        assembly->has_colors |= surface->colors != NULL;
        assembly->has_weights |= surface->weight_set_count > 0;
        target_count = surface->target_count > target_count ? surface->target_count : target_count;
    }
    if (!assembly->has_weights && target_count == 0)
        return true;
    MkDeformer *deformer = assembly->deformer = mesh->deformer =
        mk_alloc(1, sizeof *deformer, diag);
    if (!deformer)
        return false;
    mk_array_push(&deformer->first_influences, 0);
    for (size_t i = 0; i < target_count; i++)
        mk_array_push(&deformer->targets, (MkMorphTarget){0});
    return mk_array_check(&deformer->targets, diag);
}

static bool has_failed(const Assembly *assembly) {
    const MkDeformer *deformer = assembly->deformer;
    bool failed = assembly->builder.indices.failed || assembly->colors.failed ||
                  assembly->second_uvs.failed || assembly->bones_by_joint.failed;
    for (size_t i = 0; deformer && i < deformer->targets.count; i++)
        failed |= deformer->targets.items[i].deltas.failed;
    return failed ||
           (deformer && (deformer->bones.failed || deformer->influences.failed ||
                         deformer->first_influences.failed || deformer->heaviest_bones.failed ||
                         deformer->flat_triangles.failed));
}

MkMesh *mk_mesh_assemble(const MkSurface *surfaces, size_t count, MkDiag *diag) {
    MkMesh *mesh = mk_alloc(1, sizeof *mesh, diag);
    if (!mesh)
        return NULL;
    Assembly assembly = {0};
    mesh->submeshes = mk_alloc(count, sizeof *mesh->submeshes, diag);
    mesh->submesh_count = count;
    bool ok = mesh->submeshes && prepare(&assembly, surfaces, count, mesh, diag);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_surface(&assembly, &surfaces[i], &mesh->submeshes[i], diag);
    ok = ok && (!has_failed(&assembly) || mk_fail_memory(diag));

    mesh->vertices = mesh->storage[0] = assembly.builder.vertices.items;
    mesh->vertex_count = assembly.builder.vertices.count;
    mesh->indices = mesh->storage[1] = assembly.builder.indices.items;
    mesh->index_count = assembly.builder.indices.count;
    mesh->colors = assembly.colors.items;
    mesh->second_uvs = assembly.second_uvs.items;
    mk_hash_index_free(&assembly.bones_by_joint);
    mk_array_free(&assembly.sources);
    if (!ok) {
        mk_mesh_free(mesh);
        return NULL;
    }
    mk_mesh_compute_bounds(mesh);
    mk_mesh_compute_hash(mesh);
    return mesh;
}
