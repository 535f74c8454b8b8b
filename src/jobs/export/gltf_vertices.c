#include "jobs/export/gltf_vertices.h"

#include <string.h>

/* glTF holds a vertex's influences in sets of this many. */
enum { SET_SIZE = 4 };

typedef struct Writer {
    MkGltfDocument *document;
    const MkMesh *mesh;
    float *numbers; /* has room for four for each vertex */
    json_t *attributes;
} Writer;

static void add_attribute(Writer *writer, const char *name, const void *numbers, size_t width,
                          MkGltfNumber type) {
    const MkGltfElements elements = {
        numbers, writer->mesh->vertex_count, width,
        type,    MK_GLTF_FOR_VERTICES,       strcmp(name, "POSITION") == 0};
    writer->attributes = mk_json_set(
        writer->attributes, name, json_integer(mk_gltf_add_accessor(writer->document, elements)));
}

static void add_positions_and_normals(Writer *writer) {
    const MkMesh *mesh = writer->mesh;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        memcpy(&writer->numbers[3 * i], mesh->vertices[i].position.raw, sizeof(vec3s));
    add_attribute(writer, "POSITION", writer->numbers, 3, MK_GLTF_FLOAT32);
    /* glTF allows only normals of unit length. */
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vec3s given = mk_normalize(mesh->vertices[i].normal);
        const vec3s normal = glms_vec3_norm2(given) > 0.5F ? given : mk_axis_vector(MK_AXIS_Y);
        memcpy(&writer->numbers[3 * i], normal.raw, sizeof normal);
    }
    add_attribute(writer, "NORMAL", writer->numbers, 3, MK_GLTF_FLOAT32);
}

static void add_uvs(Writer *writer, const char *name, const vec2s *second) {
    for (size_t i = 0; i < writer->mesh->vertex_count; i++) {
        const vec2s uv = second ? second[i] : writer->mesh->vertices[i].uv;
        writer->numbers[2 * i] = uv.x;
        writer->numbers[2 * i + 1] = 1 - uv.y;
    }
    add_attribute(writer, name, writer->numbers, 2, MK_GLTF_FLOAT32);
}

static int compare_bones(const void *left, const void *right) {
    const MkInfluence *a = left;
    const MkInfluence *b = right;
    return (a->bone > b->bone) - (a->bone < b->bone);
}

static int compare_weights(const void *left, const void *right) {
    const MkInfluence *a = left;
    const MkInfluence *b = right;
    return a->weight == b->weight ? compare_bones(a, b) : a->weight < b->weight ? 1 : -1;
}

/* glTF allows a joint only once for each vertex, and checks the sum of the weights closely. The
 * heaviest go first, because many programs read only one set. Unused places get a weight of 0. */
static void tidy_influences(MkInfluence *influences, size_t count) {
    double total = 0;
    qsort(influences, count, sizeof *influences, compare_bones);
    for (size_t i = 0; i < count; i++)
        total += influences[i].weight;
    for (size_t i = 1; i < count; i++)
        if (influences[i].bone == influences[i - 1].bone) {
            influences[i].weight += influences[i - 1].weight;
            influences[i - 1].weight = 0;
        }
    for (size_t i = 0; i < count; i++)
        influences[i].weight = total > 0 ? (float)(influences[i].weight / total) : (float)(i == 0);
    qsort(influences, count, sizeof *influences, compare_weights);
}

static void add_weight_set(Writer *writer, const MkSkin *skin, const MkInfluence *influences,
                           size_t set, uint16_t *joints) {
    const MkDeformer *deformer = writer->mesh->deformer;
    const uint32_t *firsts = deformer->first_influences.items;
    for (size_t i = 0; i < SET_SIZE * writer->mesh->vertex_count; i++) {
        const size_t vertex = i / SET_SIZE;
        const size_t rank = SET_SIZE * set + i % SET_SIZE;
        const MkInfluence *own =
            rank < firsts[vertex + 1] - firsts[vertex] ? &influences[firsts[vertex] + rank] : NULL;
        const bool is_loose = !own && rank == 0;
        writer->numbers[i] = own ? own->weight : (float)is_loose;
        joints[i] = (uint16_t)(is_loose                  ? skin->count
                               : own && own->weight != 0 ? deformer->bones.items[own->bone]
                                                         : 0);
    }
    add_attribute(writer, mk_phrase("JOINTS_%zu", set).text, joints, SET_SIZE, MK_GLTF_UINT16);
    add_attribute(writer, mk_phrase("WEIGHTS_%zu", set).text, writer->numbers, SET_SIZE,
                  MK_GLTF_FLOAT32);
}

static void add_weights(Writer *writer, const MkSkin *skin) {
    const MkDeformer *deformer = writer->mesh->deformer;
    const uint32_t *firsts = deformer->first_influences.items;
    MK_ARRAY(MkInfluence) influences = {0};
    uint16_t *joints = calloc(writer->mesh->vertex_count, SET_SIZE * sizeof *joints);
    const bool ok = joints && mk_array_append(&influences, deformer->influences.items,
                                              deformer->influences.count);
    size_t most = 0;
    for (size_t i = 0; ok && i < writer->mesh->vertex_count; i++) {
        const size_t count = firsts[i + 1] - firsts[i];
        tidy_influences(&influences.items[firsts[i]], count);
        most = count > most ? count : most;
    }
    for (size_t set = 0; SET_SIZE * set < most; set++)
        add_weight_set(writer, skin, influences.items, set, joints);
    writer->document->failed |= !ok;
    mk_array_free(&influences);
    free(joints);
}

/* A sparse accessor must store something, so a target that changes nothing gets a delta of zero. */
static json_t *add_target(const Writer *writer, const MkMorphTarget *target, bool has_normals) {
    const MkMorphDelta *deltas = target->deltas.count ? target->deltas.items : &(MkMorphDelta){0};
    const size_t count = target->deltas.count ? target->deltas.count : 1;
    uint32_t *vertices = calloc(count, sizeof *vertices);
    json_t *result = vertices ? json_object() : NULL;
    for (int is_normal = 0; result && is_normal <= has_normals; is_normal++) {
        for (size_t i = 0; i < count; i++) {
            vertices[i] = deltas[i].vertex;
            memcpy(&writer->numbers[3 * i], is_normal ? &deltas[i].normal : &deltas[i].position,
                   sizeof(vec3s));
        }
        const MkGltfElements elements = {writer->numbers, count, 3, MK_GLTF_FLOAT32,
                                         .has_bounds = !is_normal};
        result =
            mk_json_set(result, is_normal ? "NORMAL" : "POSITION",
                        json_integer(mk_gltf_add_sparse(
                            writer->document, writer->mesh->vertex_count, vertices, elements)));
    }
    free(vertices);
    return result;
}

static json_t *add_targets(const Writer *writer) {
    const MkMorphTarget *targets = writer->mesh->deformer->targets.items;
    const size_t count = mk_morph_target_count(writer->mesh);
    bool has_normals = false;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; !has_normals && j < targets[i].deltas.count; j++)
            has_normals = !glms_vec3_eq(targets[i].deltas.items[j].normal, 0);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = mk_json_append(list, add_target(writer, &targets[i], has_normals));
    return list;
}

json_t *mk_gltf_add_vertices(MkGltfDocument *document, const MkMesh *mesh, const MkSkin *skin,
                             bool has_uv) {
    Writer writer = {document, mesh, calloc(4 * mesh->vertex_count, sizeof(float)), NULL};
    if (!writer.numbers)
        return NULL;
    writer.attributes = json_object();
    add_positions_and_normals(&writer);
    if (has_uv || mesh->second_uvs)
        add_uvs(&writer, "TEXCOORD_0", NULL);
    if (mesh->second_uvs)
        add_uvs(&writer, "TEXCOORD_1", mesh->second_uvs);
    if (mesh->colors)
        add_attribute(&writer, "COLOR_0", mesh->colors, 4, MK_GLTF_FLOAT32);
    if (skin)
        add_weights(&writer, skin);
    json_t *result = json_pack("{so}", "attributes", writer.attributes);
    if (mk_morph_target_count(mesh) > 0)
        result = mk_json_set(result, "targets", add_targets(&writer));
    free(writer.numbers);
    return result;
}
