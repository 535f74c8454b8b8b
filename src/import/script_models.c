#include "import/script_models.h"

#include "base/suggest.h"
#include "import/mesh_loader.h"
#include "import/model_loader.h"
#include "rig/inclusion.h"
#include "rig/keys.h"
#include "rig/tree.h"

/* Each kind of node has its own keys. They are searched in this order. */
typedef enum Kind { JOINTS, PARTS, GROUPS, KIND_COUNT } Kind;

/* Holds what is known about one of the script's mesh ids. */
typedef struct Source {
    bool must_be_model; /* gr.model named it */
    bool was_sought;
    const MkModel *model; /* NULL for an ordinary mesh */
    size_t node_count;    /* how many nodes a copy adds */
    size_t part_count;
    MkKeys keys[KIND_COUNT]; /* each has a key for every node, which is empty for other kinds */
} Source;

/* Holds what is known about one of the script's nodes. */
typedef struct Use {
    uint32_t instances;
    uint32_t first_node; /* the copy of its model's first node */
    Source *source;      /* NULL unless the node is a model */
} Use;

typedef struct Includer {
    MkBlueprint *blueprint;
    MkAssetFinder finder;
    MkAssetCache trials; /* holds whatever is_obj_mesh loads */
    Source *sources;     /* for each mesh id */
    Use *uses;           /* for each node */
    size_t max_nodes, node_count;
    MkDiag *diag;
} Includer;

static bool looks_like_model(const char *id) {
    return mk_is_model_name(id) && !mk_path_has_extension(id, ".obj");
}

/* An id such as "gear.stl" also names the file "gear.stl.obj" and the object "o gear.stl", and
 * those come first. The search has a cache of its own, so that the real one gives any warnings. */
static bool is_obj_mesh(Includer *includer, const char *id) {
    MkAssetFinder finder = includer->finder;
    finder.cache = &includer->trials;
    return mk_asset_find_mesh(&finder, id, MK_NOWHERE, &(MkDiag){0}) != NULL;
}

static const MkModel *load_model(const Includer *includer, const char *id, MkWhere where) {
    MkDiag *diag = includer->diag;
    if (!mk_is_model_name(id)) {
        mk_fail(diag, "unknown-model", where,
                "'%s' is not a kind of model that Manikin reads" MK_CURE
                "give the file's name with its extension, or export it as .glb",
                id);
        return NULL;
    }
    if (id[0] == '@' && mk_embedded_find("scripts", id + 1))
        return mk_model_load(id, &includer->finder, MK_MODEL_FIGURE, diag);
    MkPath path;
    const MkSearchResult result =
        mk_asset_find_file(&includer->finder, id, (MkStrings){0}, &path, diag);
    if (result == MK_FILE_OUTSIDE)
        mk_asset_fail_outside("model", id, where, diag);
    if (result == MK_FILE_MISSING)
        mk_fail(diag, "unknown-model", where,
                "there is no model '%s'" MK_CURE
                "put it beside the script, or name its folder with --mesh-path",
                id);
    return result == MK_FILE_FOUND
               ? mk_model_load(path.text, &includer->finder, MK_MODEL_FIGURE, diag)
               : NULL;
}

/* Returns whether the model is only a mesh, which the script's own node can draw. */
static bool is_bare_mesh(const MkModel *model) {
    const MkModelNode *node = model->nodes.items;
    if (model->nodes.count != 1 || !node->mesh || node->skin || node->light ||
        model->animations.count > 0)
        return false;
    const mat4s matrix = mk_mat4_mul(node->transform, mk_scaling(node->scale));
    for (int column = 0; column < 4; column++)
        if (!glms_vec4_eqv(matrix.col[column], glms_mat4_identity().col[column]))
            return false;
    return true;
}

static bool find_source(Includer *includer, const MkNodeDef *node) {
    Source *source = &includer->sources[node->mesh];
    const char *id = mk_blueprint_mesh_id(includer->blueprint, node->mesh);
    if (source->was_sought)
        return true;
    source->was_sought = true;
    if (!source->must_be_model && (!looks_like_model(id) || is_obj_mesh(includer, id)))
        return true;
    const MkModel *model = source->model =
        load_model(includer, id, mk_blueprint_where(includer->blueprint, node->origin));
    for (size_t i = 0; model && i < model->nodes.count; i++) {
        const MkModelNode *own = &model->nodes.items[i];
        source->part_count += own->mesh != NULL;
        if (!is_bare_mesh(model))
            source->node_count += own->mesh && own->is_joint.value ? 2 : 1;
    }
    return model != NULL;
}

/* While the tree is measured, each attached child hangs from the model's own node. */
static bool count_instances(Includer *includer) {
    MkBlueprint *blueprint = includer->blueprint;
    const size_t link_count = blueprint->links.count;
    for (size_t i = 0; i < blueprint->attachments.count; i++)
        mk_array_push(&blueprint->links, blueprint->attachments.items[i].link);
    MkNode *nodes =
        mk_array_check(&blueprint->links, includer->diag)
            ? mk_tree_unfold(blueprint, includer->max_nodes, &includer->node_count, includer->diag)
            : NULL;
    blueprint->links.count = link_count;
    if (!nodes)
        return false;
    for (size_t i = 0; i < includer->node_count; i++)
        includer->uses[nodes[i].definition].instances++;
    free(nodes);
    return true;
}

/* This checks the limit on nodes before anything is copied. */
static bool load_models(Includer *includer) {
    const MkBlueprint *blueprint = includer->blueprint;
    for (uint32_t i = 0; i < blueprint->nodes.count; i++) {
        const MkNodeDef *node = mk_blueprint_node(blueprint, i);
        Use *use = &includer->uses[i];
        if (use->instances == 0 || node->kind != MK_NODE_PART)
            continue;
        if (!find_source(includer, node))
            return false;
        Source *source = &includer->sources[node->mesh];
        use->source = source->model ? source : NULL;
        includer->node_count += use->instances * source->node_count;
        if (includer->node_count > includer->max_nodes)
            return mk_fail(includer->diag, "too-many-nodes",
                           mk_blueprint_where(blueprint, node->origin),
                           "with this model the puppet has more than %zu nodes, counting each "
                           "instance" MK_CURE "add fewer, or raise the limit with --max-nodes",
                           includer->max_nodes);
    }
    return true;
}

static bool include_bare_mesh(const Includer *includer, uint32_t node) {
    MkBlueprint *blueprint = includer->blueprint;
    uint32_t *mesh = &blueprint->nodes.items[node].mesh;
    const MkMeshDef definition = {.id = blueprint->meshes.items[*mesh].id,
                                  .inclusion = (uint32_t)blueprint->inclusions.count};
    *mesh = (uint32_t)blueprint->meshes.count;
    includer->uses[node].first_node = node;
    mk_array_push(&blueprint->meshes, definition);
    mk_array_push(&blueprint->inclusions, (MkInclusion){.model = includer->uses[node].source->model,
                                                        .root = node,
                                                        .first_node = node});
    return mk_blueprint_check(blueprint, includer->diag);
}

static bool include_model(const Includer *includer, uint32_t root) {
    MkBlueprint *blueprint = includer->blueprint;
    Use *use = &includer->uses[root];
    if (is_bare_mesh(use->source->model))
        return include_bare_mesh(includer, root);
    const MkNodeDef scripted = *mk_blueprint_node(blueprint, root);
    use->first_node = (uint32_t)blueprint->nodes.count;
    blueprint->nodes.items[root].kind = MK_NODE_GROUP;
    if (!mk_blueprint_include(blueprint, root, use->source->model, includer->diag))
        return false;
    for (size_t i = use->first_node; i < blueprint->nodes.count; i++) {
        MkNodeDef *node = &blueprint->nodes.items[i];
        if (node->kind != MK_NODE_PART)
            continue;
        node->material = scripted.material;
        if (use->source->part_count == 1) {
            node->name = scripted.name;
            node->origin = scripted.origin;
        }
    }
    return true;
}

/* The script's links go last, so that a model's own parts come before the children that it is
 * given. */
static bool include_models(const Includer *includer) {
    MkBlueprint *blueprint = includer->blueprint;
    const size_t count = blueprint->nodes.count;
    MK_ARRAY(MkLink) scripted = {0};
    mk_array_append(&scripted, blueprint->links.items, blueprint->links.count);
    blueprint->links.count = 0;
    bool ok = mk_array_check(&scripted, includer->diag);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = !includer->uses[i].source || include_model(includer, i);
    mk_array_append(&blueprint->links, scripted.items, scripted.count);
    mk_array_free(&scripted);
    return ok;
}

static bool is_of_kind(const MkModelNode *node, Kind kind) {
    return kind == JOINTS  ? node->is_joint.value
           : kind == PARTS ? node->mesh != NULL
                           : !node->is_joint.value && !node->mesh;
}

/* Gives the nodes the keys that they have in the bare file, whatever else the script holds. */
static bool list_keys(Source *source, MkDiag *diag) {
    const MkModelNode *nodes = source->model->nodes.items;
    for (Kind kind = 0; kind < KIND_COUNT && !source->keys[kind].sorted; kind++) {
        MkKeys *keys = &source->keys[kind];
        if (!mk_keys_init(keys, source->model->nodes.count, diag))
            return false;
        for (size_t i = 0; i < keys->count; i++)
            keys->keys[i].name = is_of_kind(&nodes[i], kind) ? nodes[i].name : "";
        mk_keys_number(keys);
    }
    return true;
}

static bool find_model_node(const Source *source, const char *key, MkWhere where, uint32_t *node,
                            MkDiag *diag) {
    const MkKeys *const end = source->keys + KIND_COUNT;
    for (const MkKeys *keys = source->keys; keys < end; keys++)
        if (mk_keys_find(keys, key, node) && *keys->keys[*node].name)
            return true;
    MkSuggester suggester = mk_suggester(key);
    for (const MkKeys *keys = source->keys; keys < end; keys++)
        for (size_t i = 0; i < keys->count; i++)
            if (*keys->keys[i].name)
                mk_suggester_offer(&suggester, mk_keys_text(keys, i).text);
    return mk_fail(diag, "unknown-node", where, "%s has no joint or node '%s'" MK_CURE "%s",
                   mk_path_name(source->model->path), key, mk_suggester_cure(&suggester).text);
}

static bool attach(const Includer *includer, MkAttachment attachment) {
    MkBlueprint *blueprint = includer->blueprint;
    MkLink link = attachment.link;
    const Use *use = &includer->uses[link.parent];
    const MkWhere where = mk_blueprint_where(blueprint, link.origin);
    if (use->instances == 0)
        return true;
    if (!use->source)
        return mk_fail(
            includer->diag, "not-a-model", where,
            "'%s' is not a model, so it has no nodes to attach to" MK_CURE
            "call attach on the node that gr.model gave, or use add_child",
            mk_blueprint_string(blueprint, mk_blueprint_node(blueprint, link.parent)->name));
    if (!list_keys(use->source, includer->diag) ||
        !find_model_node(use->source, mk_blueprint_string(blueprint, attachment.key), where,
                         &link.parent, includer->diag))
        return false;
    link.parent += use->first_node;
    mk_array_push(&blueprint->links, link);
    return true;
}

static bool may_have_models(const MkBlueprint *blueprint) {
    for (uint32_t i = 0; i < blueprint->meshes.count; i++)
        if (looks_like_model(mk_blueprint_mesh_id(blueprint, i)))
            return true;
    return blueprint->model_meshes.count + blueprint->attachments.count > 0;
}

bool mk_script_include_models(MkBlueprint *blueprint, MkStrings mesh_paths, size_t max_nodes,
                              MkAssetCache *cache, MkDiag *diag) {
    if (!may_have_models(blueprint))
        return true;
    const size_t source_count = blueprint->meshes.count;
    Includer includer = {.blueprint = blueprint,
                         .sources = mk_alloc(source_count, sizeof(Source), diag),
                         .max_nodes = max_nodes,
                         .diag = diag};
    includer.uses = includer.sources ? mk_alloc(blueprint->nodes.count, sizeof(Use), diag) : NULL;
    bool ok = includer.uses && mk_asset_finder_init(&includer.finder, cache, mesh_paths,
                                                    mk_blueprint_string(blueprint, 0), diag);
    for (size_t i = 0; ok && i < blueprint->model_meshes.count; i++)
        includer.sources[blueprint->model_meshes.items[i]].must_be_model = true;
    ok = ok && count_instances(&includer) && load_models(&includer) && include_models(&includer);
    for (size_t i = 0; ok && i < blueprint->attachments.count; i++)
        ok = attach(&includer, blueprint->attachments.items[i]);

    for (size_t i = 0; includer.sources && i < source_count; i++)
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            mk_keys_free(&includer.sources[i].keys[kind]);
    free(includer.sources);
    free(includer.uses);
    mk_asset_cache_free(&includer.trials);
    mk_asset_finder_free(&includer.finder);
    return ok && mk_blueprint_check(blueprint, diag);
}
