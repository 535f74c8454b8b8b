#include "import/assimp/meshes.h"

#include "base/text.h"
#include "mesh/material.h"

#include <string.h>

/* The joints of one node's meshes. */
typedef struct Skin {
    uint32_t owner; /* the node */
    json_t *joints;
    MK_ARRAY(mat4s) inverse_binds;
    MkHashIndex by_content;
} Skin;

/* An attribute has `width` components of four bytes for each vertex, `stride` components apart. */
typedef struct Attribute {
    json_t *owner; /* the primitive's "attributes", or one of its targets */
    const char *name;
    size_t number; /* follows a name that ends in "_" */
    const void *data;
    size_t width, stride;
} Attribute;

typedef MK_ARRAY(Attribute) AttributeArray;

static uint32_t add_joint(Skin *skin, uint32_t node, mat4s inverse_bind) {
    const uint64_t hash = mk_hash_bytes(mk_hash_mix(node), &inverse_bind, sizeof inverse_bind);
    size_t joint = skin->inverse_binds.count;
    if (!mk_hash_index_find(&skin->by_content, hash, &joint)) {
        mk_conversion_check(!mk_hash_index_add(&skin->by_content, hash, joint) ||
                            !mk_array_push(&skin->inverse_binds, inverse_bind));
        json_array_append_new(skin->joints, json_integer(node));
    }
    return (uint32_t)joint;
}

static bool is_sound(const struct aiMesh *mesh, const struct aiVertexWeight *weight) {
    return weight->mVertexId < mesh->mNumVertices && weight->mWeight > 0;
}

/* Returns how many bones pull on the vertex that has most, rounded up to whole sets of four. */
static size_t count_slots(const struct aiMesh *mesh) {
    uint32_t *counts = mk_conversion_alloc(mesh->mNumVertices, sizeof *counts);
    size_t most = 1;
    for (size_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiVertexWeight *weights = mesh->mBones[i]->mWeights;
        for (size_t j = 0; j < mesh->mBones[i]->mNumWeights; j++)
            most += is_sound(mesh, &weights[j]) && ++counts[weights[j].mVertexId] > most;
    }
    free(counts);
    return (most + 3) / 4 * 4;
}

/* assimp lists each bone's vertices, and glTF each vertex's bones. */
static void list_weights(MkConversion *conversion, const struct aiMesh *mesh, Skin *skin,
                         json_t *owner, AttributeArray *attributes) {
    const size_t slots = count_slots(mesh);
    uint32_t *counts = mk_conversion_alloc(mesh->mNumVertices, sizeof *counts);
    uint32_t *joints = mk_conversion_alloc(mesh->mNumVertices, slots * sizeof *joints);
    float *weights = mk_conversion_alloc(mesh->mNumVertices, slots * sizeof *weights);
    for (size_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const uint32_t node = mk_conversion_find_node(conversion, bone->mName.data);
        if (node == MK_NONE)
            continue;
        const uint32_t joint = add_joint(skin, node, mk_conversion_matrix(&bone->mOffsetMatrix));
        for (size_t j = 0; j < bone->mNumWeights; j++) {
            if (!is_sound(mesh, &bone->mWeights[j]))
                continue;
            const size_t vertex = bone->mWeights[j].mVertexId;
            const size_t slot = vertex * slots + counts[vertex]++;
            joints[slot] = joint;
            weights[slot] = bone->mWeights[j].mWeight;
        }
    }
    /* A vertex that no bone pulls on stays with its mesh's node. */
    for (size_t vertex = 0; vertex < mesh->mNumVertices; vertex++) {
        if (counts[vertex] == 0) {
            joints[vertex * slots] = add_joint(skin, skin->owner, glms_mat4_identity());
            weights[vertex * slots] = 1;
        }
    }
    for (size_t set = 0; set < slots / 4; set++) {
        mk_array_push(attributes, (Attribute){owner, "JOINTS_", set, joints + 4 * set, 4, slots});
        mk_array_push(attributes, (Attribute){owner, "WEIGHTS_", set, weights + 4 * set, 4, slots});
    }
    free(counts);
}

/* assimp gives a morph target's whole shape, unless COLLADA says that it is relative. */
static void list_deltas(const struct aiMesh *mesh, Attribute attribute,
                        const struct aiVector3D *rest, const struct aiVector3D *shape,
                        AttributeArray *attributes) {
    if (!rest || !shape)
        return;
    const float share = mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE ? 0 : 1;
    vec3s *deltas = mk_conversion_alloc(mesh->mNumVertices, sizeof *deltas);
    for (size_t i = 0; i < mesh->mNumVertices; i++)
        deltas[i] = mk_vec3(shape[i].x - share * rest[i].x, shape[i].y - share * rest[i].y,
                            shape[i].z - share * rest[i].z);
    attribute.data = deltas;
    attribute.width = attribute.stride = 3;
    mk_array_push(attributes, attribute);
}

static json_t *list_targets(const struct aiMesh *mesh, AttributeArray *attributes) {
    json_t *targets = json_array();
    for (size_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        json_t *target = json_object();
        json_array_append_new(targets, target);
        if (shape->mNumVertices != mesh->mNumVertices)
            continue;
        list_deltas(mesh, (Attribute){target, .name = "POSITION"}, mesh->mVertices,
                    shape->mVertices, attributes);
        list_deltas(mesh, (Attribute){target, .name = "NORMAL"}, mesh->mNormals, shape->mNormals,
                    attributes);
    }
    return targets;
}

static void list_looks(const struct aiMesh *mesh, json_t *owner, AttributeArray *attributes) {
    const size_t count = mesh->mNumVertices;
    if (mesh->mNormals)
        mk_array_push(attributes, (Attribute){owner, "NORMAL", 0, mesh->mNormals, 3, 3});
    for (size_t set = 0; set < MK_COUNT(mesh->mTextureCoords) && mesh->mTextureCoords[set]; set++) {
        vec2s *uvs = mk_conversion_alloc(count, sizeof *uvs);
        for (size_t i = 0; i < count; i++)
            uvs[i] = (vec2s){{mesh->mTextureCoords[set][i].x, 1 - mesh->mTextureCoords[set][i].y}};
        mk_array_push(attributes, (Attribute){owner, "TEXCOORD_", set, uvs, 2, 2});
    }
    const struct aiColor4D *given = mesh->mColors[0];
    if (!given)
        return;
    vec3s *colors = mk_conversion_alloc(count, sizeof *colors);
    for (size_t i = 0; i < count; i++)
        colors[i] = mk_linear_from_srgb(mk_vec3(given[i].r, given[i].g, given[i].b));
    mk_array_push(attributes, (Attribute){owner, "COLOR_", 0, colors, 3, 3});
}

static const uint32_t *element_of(const Attribute *attribute, size_t vertex) {
    return (const uint32_t *)attribute->data + vertex * attribute->stride;
}

/* assimp gives each corner a vertex of its own. Its step for joining them ignores their weights in
 * some versions, so they are joined here. `kept` gets assimp's index of each vertex that is left.
 */
static json_t *add_indices(MkConversion *conversion, const struct aiMesh *mesh,
                           const AttributeArray *attributes, MkIndexArray *kept) {
    MkIndexArray indices = {0};
    MkHashIndex by_content = {0};
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (size_t corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            const uint32_t vertex = face->mIndices[corner];
            mk_conversion_check(vertex >= mesh->mNumVertices);
            uint64_t hash = 0;
            for (size_t i = 0; i < attributes->count; i++)
                hash = mk_hash_bytes(hash, element_of(&attributes->items[i], vertex),
                                     attributes->items[i].width * sizeof(uint32_t));
            size_t index = kept->count;
            if (!mk_hash_index_find(&by_content, hash, &index)) {
                mk_hash_index_add(&by_content, hash, index);
                mk_array_push(kept, vertex);
            }
            mk_array_push(&indices, (uint32_t)index);
        }
    }
    mk_conversion_check(indices.failed || by_content.failed || kept->failed);
    json_t *accessor = mk_conversion_add_integers(conversion, indices.items, indices.count, 1);
    mk_array_free(&indices);
    mk_hash_index_free(&by_content);
    return accessor;
}

static void add_attribute(MkConversion *conversion, const Attribute *attribute,
                          const MkIndexArray *kept) {
    const size_t width = attribute->width;
    uint32_t *packed = mk_conversion_alloc(kept->count, width * sizeof *packed);
    for (size_t i = 0; i < kept->count; i++)
        memcpy(packed + i * width, element_of(attribute, kept->items[i]), width * sizeof *packed);
    json_object_set_new(attribute->owner,
                        strchr(attribute->name, '_')
                            ? mk_phrase("%s%zu", attribute->name, attribute->number).text
                            : attribute->name,
                        strcmp(attribute->name, "JOINTS_") == 0
                            ? mk_conversion_add_integers(conversion, packed, kept->count, width)
                            : mk_conversion_add_floats(conversion, packed, kept->count, width));
    free(packed);
}

/* `skin` is NULL if none of the node's meshes has bones. */
static json_t *convert_primitive(MkConversion *conversion, const struct aiMesh *mesh, Skin *skin) {
    json_t *owner = json_object();
    AttributeArray attributes = {0};
    mk_array_push(&attributes, (Attribute){owner, "POSITION", 0, mesh->mVertices, 3, 3});
    list_looks(mesh, owner, &attributes);
    if (skin)
        list_weights(conversion, mesh, skin, owner, &attributes);
    json_t *targets = list_targets(mesh, &attributes);
    mk_conversion_check(attributes.failed);
    MkIndexArray kept = {0};
    json_t *indices = add_indices(conversion, mesh, &attributes, &kept);
    for (size_t i = 0; i < attributes.count; i++)
        add_attribute(conversion, &attributes.items[i], &kept);
    mk_array_free(&attributes);
    mk_array_free(&kept);
    return json_pack("{so so so si}", "attributes", owner, "indices", indices, "targets", targets,
                     "material", (int)mesh->mMaterialIndex);
}

/* assimp may name an FBX target after both its channel and its shape, as in "smile.smile". The
 * weights that it gives those are not the file's. */
static void describe_targets(MkConversion *conversion, const struct aiMesh *mesh, json_t *json) {
    json_t *names = json_array();
    float *weights = mk_conversion_alloc(mesh->mNumAnimMeshes, sizeof *weights);
    for (size_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        const char *name = mesh->mAnimMeshes[i]->mName.data;
        const size_t half = strlen(name) / 2;
        const bool is_doubled = name[half] == '.' && strncmp(name, name + half + 1, half) == 0;
        json_array_append_new(names,
                              mk_conversion_name(conversion, is_doubled ? name + half + 1 : name));
        weights[i] = conversion->is_collada ? mesh->mAnimMeshes[i]->mWeight : 0;
    }
    json_object_set_new(json, "extras", json_pack("{so}", "targetNames", names));
    json_object_set_new(json, "weights", mk_conversion_numbers(weights, mesh->mNumAnimMeshes));
    free(weights);
}

static json_t *convert_mesh(MkConversion *conversion, const struct aiNode *node, Skin *skin) {
    json_t *primitives = json_array();
    const struct aiMesh *most_morphed = conversion->scene->mMeshes[node->mMeshes[0]];
    json_t *json =
        json_pack("{so so}", "name", mk_conversion_name(conversion, most_morphed->mName.data),
                  "primitives", primitives);
    for (size_t i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = conversion->scene->mMeshes[node->mMeshes[i]];
        if (!(mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE))
            continue;
        json_array_append_new(primitives, convert_primitive(conversion, mesh, skin));
        most_morphed = mesh->mNumAnimMeshes > most_morphed->mNumAnimMeshes ? mesh : most_morphed;
    }
    describe_targets(conversion, most_morphed, json);
    return mk_conversion_add(conversion, "meshes", json);
}

void mk_convert_meshes(MkConversion *conversion, uint32_t index, json_t *node) {
    const struct aiNode *source = conversion->nodes.items[index];
    if (source->mNumMeshes == 0)
        return;
    bool has_bones = false;
    for (size_t i = 0; i < source->mNumMeshes; i++)
        has_bones |= conversion->scene->mMeshes[source->mMeshes[i]]->mNumBones > 0;
    const uint64_t hash = mk_hash_bytes(0, source->mMeshes, source->mNumMeshes * sizeof(unsigned));
    size_t shared = 0;
    if (mk_hash_index_find(&conversion->meshes_by_content, hash, &shared)) {
        json_object_set_new(node, "mesh", json_integer((json_int_t)shared));
        return;
    }
    Skin skin = {index, .joints = json_array()};
    json_t *mesh = convert_mesh(conversion, source, has_bones ? &skin : NULL);
    json_object_set_new(node, "mesh", mesh);
    if (skin.inverse_binds.count == 0) {
        mk_hash_index_add(&conversion->meshes_by_content, hash, (size_t)json_integer_value(mesh));
        return;
    }
    json_t *matrices = mk_conversion_add_floats(conversion, skin.inverse_binds.items,
                                                skin.inverse_binds.count, 16);
    json_object_set_new(node, "skin",
                        mk_conversion_add(conversion, "skins",
                                          json_pack("{so so}", "joints", skin.joints,
                                                    "inverseBindMatrices", matrices)));
}
