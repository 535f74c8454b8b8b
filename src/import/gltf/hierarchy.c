#include "import/gltf/hierarchy.h"

/* Is called with an index from a list of nodes, and with the node that it refers to. */
typedef bool Visitor(MkGltfLink *links, const MkValue *index, size_t node);

static bool visit_nodes(const MkGltf *gltf, const MkValue *owner, const char *key, Visitor *visit,
                        MkGltfLink *links) {
    const MkValue list = mk_value_member(owner, key);
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        const MkValue index = mk_value_item(&list, i);
        MkValue node;
        if (!mk_gltf_follow_in(&gltf->lists[MK_GLTF_NODES], &index, &node) ||
            !visit(links, &index, node.index))
            return false;
    }
    return mk_gltf_check_list(&list);
}

static bool visit_each(const MkGltf *gltf, MkGltfList list, const char *key, Visitor *visit,
                       MkGltfLink *links) {
    bool ok = true;
    for (size_t i = 0; ok && i < mk_gltf_count(gltf, list); i++) {
        const MkValue owner = mk_value_item(&gltf->lists[list], i);
        ok = visit_nodes(gltf, &owner, key, visit, links);
    }
    return ok;
}

/* Returns whether one node is another, or lies above it. The count bounds the walk, because the
 * links so far may have a cycle elsewhere. */
static bool is_at_or_above(const MkGltfLink *links, size_t count, size_t upper, size_t lower) {
    for (; count > 0 && lower != upper && links[lower].parent != MK_NONE; count--)
        lower = links[lower].parent;
    return lower == upper;
}

static bool fail_on_cycle(const MkValue *children, size_t node) {
    return mk_value_fail(
        children, "cycle",
        "the nodes form a cycle, in which nodes[%zu] is its own ancestor" MK_GLTF_EXPORT_AGAIN,
        node);
}

static bool link_child(MkGltfLink *links, const MkValue *index, size_t child) {
    const MkValue *parent = index->parent->parent;
    if (links[child].parent == MK_NONE) {
        links[child].parent = (uint32_t)parent->index;
        return true;
    }
    if (is_at_or_above(links, json_array_size(parent->parent->json), child, parent->index))
        return fail_on_cycle(index, child);
    return mk_gltf_fail(index,
                        "nodes[%zu] is a child of nodes[%u] already, and may have only one "
                        "parent" MK_GLTF_EXPORT_AGAIN,
                        child, links[child].parent);
}

static bool mark_shown(MkGltfLink *links, const MkValue *index, size_t node) {
    (void)index;
    return links[node].is_shown = true;
}

static bool mark_needed(MkGltfLink *links, const MkValue *index, size_t node) {
    (void)index;
    return links[node].is_needed = true;
}

static bool mark_in_skin(MkGltfLink *links, const MkValue *index, size_t node) {
    (void)index;
    return links[node].is_in_skin = true;
}

/* Returns how many nodes it reached. The stack grows down from the end of `order`, where it never
 * meets the nodes that are listed, because no node is in both. */
static size_t list_depth_first(const MkGltf *gltf, const MkGltfHierarchy *hierarchy) {
    const size_t count = mk_gltf_count(gltf, MK_GLTF_NODES);
    uint32_t *order = hierarchy->order;
    size_t top = count;
    size_t listed = 0;
    for (size_t i = count; i-- > 0;)
        if (hierarchy->links[i].parent == MK_NONE)
            order[--top] = (uint32_t)i;
    while (top < count) {
        const uint32_t node = order[listed++] = order[top++];
        const json_t *children =
            json_object_get(json_array_get(gltf->lists[MK_GLTF_NODES].json, node), "children");
        for (size_t i = json_array_size(children); i-- > 0;)
            order[--top] = (uint32_t)json_number_value(json_array_get(children, i));
    }
    return listed;
}

/* A node that cannot be reached from the top is in a cycle or below one, so going up from it for
 * long enough ends in the cycle. */
static bool report_cycle(const MkGltf *gltf, const MkGltfHierarchy *hierarchy, size_t reached) {
    MkGltfLink *links = hierarchy->links;
    for (size_t i = 0; i < reached; i++)
        links[hierarchy->order[i]].is_needed = true;
    size_t node = 0;
    while (links[node].is_needed)
        node++;
    for (size_t i = 0; i < mk_gltf_count(gltf, MK_GLTF_NODES); i++)
        node = links[node].parent;
    const MkValue value = mk_value_item(&gltf->lists[MK_GLTF_NODES], node);
    const MkValue children = mk_value_member(&value, "children");
    return fail_on_cycle(&children, node);
}

/* A file that names no scene shows its first, and one without scenes shows all its nodes. */
static bool mark_scene(const MkGltf *gltf, MkGltfLink *links) {
    MkValue scene;
    if (!mk_gltf_follow(gltf, &gltf->root, "scene", MK_GLTF_SCENES, &scene))
        return false;
    if (!scene.json)
        scene = mk_value_item(&gltf->lists[MK_GLTF_SCENES], 0);
    for (size_t i = 0; !scene.json && i < mk_gltf_count(gltf, MK_GLTF_NODES); i++)
        links[i].is_shown = true;
    return visit_nodes(gltf, &scene, "nodes", mark_shown, links);
}

static bool mark_all_needed(MkGltf *gltf, const MkGltfHierarchy *hierarchy) {
    const size_t count = mk_gltf_count(gltf, MK_GLTF_NODES);
    MkGltfLink *links = hierarchy->links;
    bool *has_seen_skin = mk_arena_alloc(&gltf->scratch, mk_gltf_count(gltf, MK_GLTF_SKINS),
                                         sizeof(bool), gltf->diag);
    for (size_t i = 0; has_seen_skin && i < count; i++) {
        MkGltfLink *link = &links[hierarchy->order[i]];
        link->is_shown |= link->parent != MK_NONE && links[link->parent].is_shown;
        link->is_needed |= link->is_shown;
        const MkValue node = mk_value_item(&gltf->lists[MK_GLTF_NODES], hierarchy->order[i]);
        MkValue skin;
        if (!mk_gltf_follow(gltf, &node, "skin", MK_GLTF_SKINS, &skin))
            return false;
        if (!link->is_shown || !skin.json || has_seen_skin[skin.index])
            continue;
        has_seen_skin[skin.index] = true;
        if (!visit_nodes(gltf, &skin, "joints", mark_needed, links))
            return false;
    }
    for (size_t i = count; i-- > 0;) {
        const MkGltfLink *link = &links[hierarchy->order[i]];
        if (link->is_needed && link->parent != MK_NONE)
            links[link->parent].is_needed = true;
    }
    return has_seen_skin != NULL;
}

bool mk_gltf_read_hierarchy(MkGltf *gltf, MkGltfHierarchy *hierarchy) {
    const size_t count = mk_gltf_count(gltf, MK_GLTF_NODES);
    MkGltfLink *links = hierarchy->links =
        mk_arena_alloc(&gltf->scratch, count, sizeof *links, gltf->diag);
    hierarchy->order =
        links ? mk_arena_alloc(&gltf->scratch, count, sizeof *hierarchy->order, gltf->diag) : NULL;
    if (!hierarchy->order)
        return false;
    for (size_t i = 0; i < count; i++)
        links[i].parent = MK_NONE;
    if (!visit_each(gltf, MK_GLTF_NODES, "children", link_child, links))
        return false;
    const size_t reached = list_depth_first(gltf, hierarchy);
    if (reached < count)
        return report_cycle(gltf, hierarchy, reached);
    return visit_each(gltf, MK_GLTF_SKINS, "joints", mark_in_skin, links) &&
           mark_scene(gltf, links) && mark_all_needed(gltf, hierarchy);
}
