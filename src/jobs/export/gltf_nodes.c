#include "jobs/export/gltf_nodes.h"

#include "jobs/export/figure.h"
#include "jobs/export/gltf_lights.h"
#include "jobs/export/gltf_mesh.h"
#include "rig/model_parts.h"

/* What a node refers to. The first three are indices into the document's lists, and the rest into
 * the tree's nodes. Any may be MK_NONE. */
typedef struct Links {
    uint32_t skin, camera, light;
    uint32_t first_child, next_sibling;
    uint32_t listed_in; /* the node whose skin last took this one as a joint */
} Links;

typedef struct Writer {
    MkGltfDocument *document;
    MkNodeTree *tree;
    const MkPosedActor *actor;
    const MkPose *pose;
    uint32_t first;        /* the index in the document of the tree's first node */
    MK_ARRAY(Links) links; /* for each of the tree's nodes */
} Writer;

/* Gives links to the nodes that have none yet. */
static bool extend_links(Writer *writer) {
    const Links none = {MK_NONE, MK_NONE, MK_NONE, MK_NONE, MK_NONE, MK_NONE};
    const size_t count = writer->tree->nodes.count;
    if (writer->tree->nodes.failed ||
        !mk_array_reserve(&writer->links, count - writer->links.count))
        return mk_fail_memory(writer->document->diag);
    while (writer->links.count < count)
        writer->links.items[writer->links.count++] = none;
    return true;
}

static bool has_loose_vertices(const MkMesh *mesh) {
    const uint32_t *firsts = mesh->deformer->first_influences.items;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (firsts[i] == firsts[i + 1])
            return true;
    return false;
}

/* A skin may list a node only once, so a child stands in for one that it would list again. The
 * vertices that have no weights follow a child of their own part. */
static uint32_t add_skin(Writer *writer, const MkModelInstance *instance, const MkSkin *skin,
                         uint32_t part_index) {
    const MkRig *rig = writer->actor->rig;
    const MkPart *part = &rig->parts[part_index];
    const bool is_loose = has_loose_vertices(part->mesh);
    const uintptr_t key[] = {(uintptr_t)skin, (uintptr_t)instance, writer->first,
                             is_loose ? part_index : MK_NONE};
    const uint64_t hash = mk_hash_bytes(0, key, sizeof key);
    uint32_t index = 0;
    if (mk_gltf_recall(writer->document, hash, &index))
        return index;
    MkBuffer matrices = {0};
    json_t *joints = json_array();
    for (size_t i = 0; i < skin->count + is_loose; i++) {
        const bool is_own = i < skin->count;
        const uint32_t source =
            is_own ? mk_instance_node(rig, instance, skin->joints[i].node) : part->node;
        const mat4s matrix = is_own ? skin->joints[i].inverse_bind : glms_mat4_identity();
        uint32_t node = writer->tree->ends[source];
        if (is_own && writer->links.items[node].listed_in != part->node)
            writer->links.items[node].listed_in = part->node;
        else
            node = mk_node_tree_attach(writer->tree, source, MK_TRS_IDENTITY, ".bone");
        joints = mk_json_append(joints, json_integer(writer->first + node));
        mk_buffer_add(&matrices, &matrix, sizeof matrix);
    }
    writer->document->failed |= matrices.failed;
    const uint32_t accessor = mk_gltf_add_accessor(
        writer->document, (MkGltfElements){mk_buffer_text(&matrices), matrices.size / sizeof(mat4s),
                                           16, .type = MK_GLTF_FLOAT32});
    mk_buffer_free(&matrices);
    return mk_gltf_remember(
        writer->document, hash,
        mk_gltf_add(writer->document, MK_GLTF_OUT_SKINS,
                    json_pack("{sosi}", "joints", joints, "inverseBindMatrices", accessor)));
}

static bool link_model_node(Writer *writer, const MkModelInstance *instance, uint32_t index) {
    const MkRig *rig = writer->actor->rig;
    const MkModelNode *source = &instance->inclusion->model->nodes.items[index];
    const uint32_t node = mk_instance_node(rig, instance, index);
    Links *links = &writer->links.items[writer->tree->ends[node]];
    if (source->camera)
        links->camera = mk_gltf_add_camera(writer->document, source->camera);
    if (source->light)
        links->light = mk_gltf_add_light(writer->document, source->light);
    const uint32_t part = source->mesh ? mk_instance_part(rig, instance, index) : MK_NONE;
    if (part == MK_NONE || rig->parts[part].first_bone == MK_NONE ||
        !mk_item_is_exported(&writer->actor->items[part]))
        return true;
    if (source->skin->count > UINT16_MAX)
        return mk_fail(writer->document->diag, "export-too-large", mk_rig_node_where(rig, node),
                       "the skin of '%s' has more than %d joints, which glTF cannot number" MK_CURE
                       "split the mesh, or export to .obj",
                       source->name, UINT16_MAX);
    writer->links.items[writer->tree->ends[rig->parts[part].node]].skin =
        add_skin(writer, instance, source->skin, part);
    return true;
}

static bool link_models(Writer *writer) {
    const MkRig *rig = writer->actor->rig;
    bool ok = true;
    for (size_t i = 0; i < rig->instances.count; i++) {
        const MkModelInstance *instance = &rig->instances.items[i];
        for (uint32_t node = 0; ok && node < instance->inclusion->model->nodes.count; node++)
            ok = link_model_node(writer, instance, node);
    }
    return ok && extend_links(writer);
}

/* Returns the root mean square of the distances from a point to the actor's parts, or 1. */
static float distance_to_parts(const MkPosedActor *actor, vec3s point) {
    double sum = 0;
    for (size_t i = 0; i < actor->rig->part_count; i++)
        sum += glms_vec3_distance2(mk_column(&actor->items[i].model, 3), point);
    return sum > 0 ? (float)sqrt(sum / (double)actor->rig->part_count) : 1;
}

/* A script's light shines down its y axis and glTF's down z, so it goes on a child that is turned.
 */
static bool link_script_lights(Writer *writer) {
    const MkPosedActor *actor = writer->actor;
    const MkRig *rig = actor->rig;
    MkTrs turned = MK_TRS_IDENTITY;
    turned.rotation = glms_mat4_quat(mk_rotation(MK_AXIS_X, -90));
    for (size_t i = 0; i < rig->feature_count; i++) {
        const MkFeature *feature = &rig->features[i];
        const MkTraitKind kind = feature->trait->kind;
        const bool is_from_script = mk_rig_definition(rig, feature->node)->origin.line > 0;
        if ((kind != MK_TRAIT_LAMP && kind != MK_TRAIT_SUN) || !is_from_script ||
            !mk_level_is_finest(mk_posed_level(actor, feature->inherited)))
            continue;
        const uint32_t node = mk_node_tree_attach(writer->tree, feature->node, turned, ".light");
        if (!extend_links(writer))
            return false;
        writer->links.items[node].light = mk_gltf_add_script_light(
            writer->document, feature->trait,
            distance_to_parts(actor, mk_column(&actor->world[feature->node], 3)));
    }
    return true;
}

static void link_children(const Writer *writer) {
    Links *links = writer->links.items;
    for (uint32_t node = (uint32_t)writer->links.count; node-- > 1;) {
        Links *parent = &links[writer->tree->nodes.items[node].parent];
        links[node].next_sibling = parent->first_child;
        parent->first_child = node;
    }
}

/* Joints and parts go by their keys, so that they keep them even if some namesakes are left out. */
static json_t *name_of(const MkPosedActor *actor, const MkTreeNode *node) {
    const MkRig *rig = actor->rig;
    const MkNodeKind kind = mk_rig_definition(rig, node->source)->kind;
    MkKeyText key;
    if (kind != MK_NODE_GROUP)
        key = (kind == MK_NODE_JOINT ? mk_joint_key : mk_part_key)(rig,
                                                                   rig->nodes[node->source].slot);
    const MkPhrase name = mk_actor_key(
        actor->name, kind == MK_NODE_GROUP ? mk_rig_node_name(rig, node->source) : key.text);
    return mk_json_text(node->suffix ? mk_phrase("%s%s", name.text, node->suffix).text : name.text);
}

static json_t *with_transform(json_t *result, MkTrs trs) {
    if (!glms_vec3_eq(trs.translation, 0))
        result = mk_json_set(result, "translation", mk_json_floats(trs.translation.raw, 3));
    const vec4s rotation = glms_vec4_clamp(glms_vec4(trs.rotation.imag, trs.rotation.real), -1, 1);
    if (!glms_vec3_eq(trs.rotation.imag, 0))
        result = mk_json_set(result, "rotation", mk_json_floats(rotation.raw, 4));
    return glms_vec3_eq(trs.scale, 1)
               ? result
               : mk_json_set(result, "scale", mk_json_floats(trs.scale.raw, 3));
}

static json_t *with_index(json_t *result, const char *key, uint32_t index) {
    return index == MK_NONE ? result : mk_json_set(result, key, json_integer(index));
}

static json_t *with_links(const Writer *writer, json_t *result, const Links *links) {
    result = with_index(with_index(result, "skin", links->skin), "camera", links->camera);
    if (links->light != MK_NONE)
        result = mk_gltf_extend(writer->document, result, "KHR_lights_punctual",
                                json_pack("{si}", "light", links->light));
    if (links->first_child == MK_NONE)
        return result;
    json_t *children = json_array();
    for (uint32_t child = links->first_child; child != MK_NONE;
         child = writer->links.items[child].next_sibling)
        children = mk_json_append(children, json_integer(writer->first + child));
    return mk_json_set(result, "children", children);
}

static bool add_node(const Writer *writer, uint32_t index) {
    const MkTreeNode *node = &writer->tree->nodes.items[index];
    const MkPosedActor *actor = writer->actor;
    uint32_t mesh = MK_NONE;
    if (node->part != MK_NONE && mk_item_is_exported(&actor->items[node->part]) &&
        !mk_gltf_add_mesh(writer->document, actor, node->part, writer->pose, &mesh))
        return false;
    const bool is_joint =
        !node->suffix && mk_rig_definition(actor->rig, node->source)->kind == MK_NODE_JOINT;
    json_t *result = with_transform(json_pack("{so}", "name", name_of(actor, node)),
                                    mk_tree_node_pose(writer->tree, node, writer->pose));
    result = with_links(writer, with_index(result, "mesh", mesh), &writer->links.items[index]);
    mk_gltf_add(writer->document, MK_GLTF_OUT_NODES,
                mk_json_set(result, "extras", json_pack("{sb}", "joint", is_joint)));
    return true;
}

bool mk_gltf_add_nodes(MkGltfDocument *document, MkNodeTree *tree, const MkPosedActor *actor,
                       const MkPose *pose) {
    Writer writer = {document, tree, actor, pose,
                     .first = document->arrays[MK_GLTF_OUT_NODES].count};
    bool ok = extend_links(&writer) && link_models(&writer) && link_script_lights(&writer);
    if (ok)
        link_children(&writer);
    for (uint32_t node = 0; ok && node < tree->nodes.count; node++)
        ok = add_node(&writer, node);
    mk_array_push(&document->roots, writer.first);
    mk_array_free(&writer.links);
    return ok;
}
