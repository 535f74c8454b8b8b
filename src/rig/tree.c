#include "rig/tree.h"

#include "base/limits.h"
#include "base/memory.h"

/* The state of a depth-first traversal at one node definition. The traversal's stack is kept here,
 * so that a deep tree cannot overflow the call stack. */
typedef struct Visit {
    uint32_t first_link;
    uint32_t next_link; /* the next link to follow */
    uint32_t via;       /* the link that led here */
    uint32_t instances; /* the size of its subtree, capped at MK_MAX_NODES + 1; 0 until visited */
    bool is_on_stack;   /* reaching it again while this is set means a cycle */
} Visit;

typedef struct Graph {
    const MkBlueprint *blueprint;
    const MkLink *links;
    uint32_t *sibling; /* for each link, the next link with the same parent, or MK_NONE */
    Visit *visits;
} Graph;

static const char *name_of(const Graph *graph, uint32_t definition) {
    return mk_blueprint_string(graph->blueprint,
                               mk_blueprint_node(graph->blueprint, definition)->name);
}

/* Threads each definition's outgoing links into a list, in their original order. */
static void chain_links(Graph *graph) {
    for (size_t i = 0; i < graph->blueprint->nodes.count; i++)
        graph->visits[i].first_link = MK_NONE;
    for (size_t i = graph->blueprint->links.count; i-- > 0;) {
        Visit *parent = &graph->visits[graph->links[i].parent];
        graph->sibling[i] = parent->first_link;
        parent->first_link = (uint32_t)i;
    }
}

static uint32_t enter(Graph *graph, uint32_t definition, uint32_t via) {
    Visit *visit = &graph->visits[definition];
    visit->next_link = visit->first_link;
    visit->via = via;
    return definition;
}

/* Returns the definition's next link and advances past it. Returns MK_NONE if none is left. */
static uint32_t take_link(Graph *graph, uint32_t definition) {
    const uint32_t link = graph->visits[definition].next_link;
    if (link != MK_NONE)
        graph->visits[definition].next_link = graph->sibling[link];
    return link;
}

static uint32_t came_from(const Graph *graph, uint32_t definition) {
    const uint32_t via = graph->visits[definition].via;
    return via == MK_NONE ? MK_NONE : graph->links[via].parent;
}

/* Reports the error at the cycle's most recent add_child, which is the call that closed it. */
static bool fail_on_cycle(const Graph *graph, uint32_t found, MkDiag *diag) {
    uint32_t latest = found;
    for (uint32_t at = graph->links[found].parent; at != graph->links[found].child;
         at = came_from(graph, at))
        if (graph->visits[at].via > latest)
            latest = graph->visits[at].via;
    const MkLink *link = &graph->links[latest];
    return mk_fail(diag, "cycle", mk_blueprint_where(graph->blueprint, link->origin),
                   "adding '%s' to '%s' makes a cycle" MK_CURE
                   "a node cannot be its own ancestor: remove this add_child, or turn it round",
                   name_of(graph, link->child), name_of(graph, link->parent));
}

static void add_instances(Visit *parent, const Visit *child) {
    const uint32_t sum = parent->instances + child->instances;
    parent->instances = sum > MK_MAX_NODES ? MK_MAX_NODES + 1 : sum;
}

static bool count_instances(Graph *graph, uint32_t start, MkDiag *diag) {
    for (uint32_t at = enter(graph, start, MK_NONE); at != MK_NONE;) {
        Visit *visit = &graph->visits[at];
        if (visit->instances == 0) {
            visit->instances = 1;
            visit->is_on_stack = true;
        }
        const uint32_t link = take_link(graph, at);
        if (link == MK_NONE) {
            visit->is_on_stack = false;
            at = came_from(graph, at);
            if (at != MK_NONE)
                add_instances(&graph->visits[at], visit);
            continue;
        }
        const Visit *child = &graph->visits[graph->links[link].child];
        if (child->is_on_stack)
            return fail_on_cycle(graph, link, diag);
        if (child->instances > 0)
            add_instances(visit, child);
        else
            at = enter(graph, graph->links[link].child, link);
    }
    return true;
}

static bool check_graph(Graph *graph, size_t max_nodes, MkDiag *diag) {
    const MkBlueprint *blueprint = graph->blueprint;
    for (uint32_t i = 0; i < blueprint->nodes.count; i++)
        if (graph->visits[i].instances == 0 && !count_instances(graph, i, diag))
            return false;
    if (graph->visits[blueprint->root].instances <= max_nodes)
        return true;
    return mk_fail(
        diag, "too-many-nodes",
        mk_blueprint_where(blueprint, mk_blueprint_node(blueprint, blueprint->root)->origin),
        "'%s' has more than %zu nodes, counting each instance" MK_CURE
        "add fewer, or raise the limit with --max-nodes",
        name_of(graph, blueprint->root), max_nodes);
}

static void list_instances(Graph *graph, MkNode *nodes) {
    uint32_t count = 1;
    nodes[0] = (MkNode){enter(graph, graph->blueprint->root, MK_NONE), MK_NONE, MK_NONE};
    for (uint32_t at = 0; at != MK_NONE;) {
        const uint32_t link = take_link(graph, nodes[at].definition);
        if (link == MK_NONE) {
            at = nodes[at].parent;
        } else {
            nodes[count] = (MkNode){enter(graph, graph->links[link].child, link), at, MK_NONE};
            at = count++;
        }
    }
}

MkNode *mk_tree_unfold(const MkBlueprint *blueprint, size_t max_nodes, size_t *count,
                       MkDiag *diag) {
    Graph graph = {.blueprint = blueprint, .links = blueprint->links.items};
    graph.sibling = mk_alloc(blueprint->links.count, sizeof *graph.sibling, diag);
    graph.visits =
        graph.sibling ? mk_alloc(blueprint->nodes.count, sizeof *graph.visits, diag) : NULL;
    MkNode *nodes = NULL;
    if (graph.visits) {
        chain_links(&graph);
        if (check_graph(&graph, max_nodes, diag)) {
            *count = graph.visits[blueprint->root].instances;
            nodes = mk_alloc(*count, sizeof *nodes, diag);
        }
    }
    if (nodes)
        list_instances(&graph, nodes);
    free(graph.visits);
    free(graph.sibling);
    return nodes;
}
