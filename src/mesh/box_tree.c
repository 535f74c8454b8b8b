#include "mesh/box_tree.h"

#include "base/memory.h"

enum { MEMBERS_PER_LEAF = 4, BITS_PER_AXIS = 21 };

static const MkBox EMPTY = {{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}};

/* Boxes count as larger by this fraction of a segment's length, so that rounding here or in the
 * caller's own test cannot leave out a crossing. */
static const float SLACK = 2e-6F;

typedef struct SortKey {
    uint64_t morton_code;
    uint32_t number;
} SortKey;

/* Puts two zero bits between each two of the lowest BITS_PER_AXIS. */
static uint64_t spread_bits(uint64_t bits) {
    bits = (bits | bits << 32) & 0x001F00000000FFFF;
    bits = (bits | bits << 16) & 0x001F0000FF0000FF;
    bits = (bits | bits << 8) & 0x100F00F00F00F00F;
    bits = (bits | bits << 4) & 0x10C30C30C30C30C3;
    return (bits | bits << 2) & 0x1249249249249249;
}

static uint64_t morton_code_of(vec3s point, MkBox bounds) {
    const float side = glms_vec3_max(glms_vec3_sub(bounds.max, bounds.min));
    uint64_t morton_code = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double fraction = (point.raw[axis] - bounds.min.raw[axis]) / side;
        if (fraction > 0 && fraction <= 1)
            morton_code |= spread_bits((uint64_t)(fraction * ((1 << BITS_PER_AXIS) - 1))) << axis;
    }
    return morton_code;
}

static int compare_keys(const void *left, const void *right) {
    const SortKey *a = left;
    const SortKey *b = right;
    if (a->morton_code != b->morton_code)
        return a->morton_code < b->morton_code ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* Orders the members so that most of those that are close in space are close in the array. */
static bool sort_members(MkBoxTree *tree, MkBoxGetter *box_of, const void *context, MkDiag *diag) {
    SortKey *keys = mk_alloc(tree->member_count, sizeof *keys, diag);
    if (!keys)
        return false;
    MkBox bounds = EMPTY;
    for (size_t i = 0; i < tree->member_count; i++) {
        const vec3s centre = mk_box_centre(box_of(context, i));
        bounds = mk_box_union(bounds, (MkBox){centre, centre});
    }
    for (uint32_t i = 0; i < tree->member_count; i++)
        keys[i] = (SortKey){morton_code_of(mk_box_centre(box_of(context, i)), bounds), i};
    qsort(keys, tree->member_count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < tree->member_count; i++)
        tree->members[i] = keys[i].number;
    free(keys);
    return true;
}

static bool build(MkBoxTree *tree, size_t count, MkBoxGetter *box_of, const void *context,
                  bool sorts, MkDiag *diag) {
    *tree = (MkBoxTree){.leaf_count = 1, .member_count = count};
    while (tree->leaf_count * MEMBERS_PER_LEAF < count)
        tree->leaf_count *= 2;
    tree->members = mk_alloc(count, sizeof *tree->members, diag);
    tree->nodes = tree->members ? mk_alloc(2 * tree->leaf_count, sizeof *tree->nodes, diag) : NULL;
    for (uint32_t i = 0; tree->nodes && i < count; i++)
        tree->members[i] = i;
    if (!tree->nodes || (sorts && !sort_members(tree, box_of, context, diag))) {
        mk_box_tree_free(tree);
        return false;
    }
    MkBox *leaves = tree->nodes + tree->leaf_count;
    for (size_t i = 0; i < tree->leaf_count; i++)
        leaves[i] = EMPTY;
    for (size_t i = 0; i < count; i++)
        leaves[i / MEMBERS_PER_LEAF] =
            mk_box_union(leaves[i / MEMBERS_PER_LEAF], box_of(context, tree->members[i]));
    for (size_t i = tree->leaf_count - 1; i > 0; i--)
        tree->nodes[i] = mk_box_union(tree->nodes[2 * i], tree->nodes[2 * i + 1]);
    return true;
}

bool mk_box_tree_build(MkBoxTree *tree, size_t count, MkBoxGetter *box_of, const void *context,
                       MkDiag *diag) {
    /* Sorting a few boxes takes longer than the searches that it would shorten. */
    enum { MIN_BOXES_TO_SORT = 64 };
    return build(tree, count, box_of, context, count >= MIN_BOXES_TO_SORT, diag);
}

bool mk_box_tree_build_unsorted(MkBoxTree *tree, size_t count, MkBoxGetter *box_of,
                                const void *context, MkDiag *diag) {
    return build(tree, count, box_of, context, false, diag);
}

void mk_box_tree_free(MkBoxTree *tree) {
    free(tree->nodes);
    free(tree->members);
    *tree = (MkBoxTree){0};
}

MkBoxSearch mk_box_search(const MkBoxTree *tree, vec3s from, vec3s span) {
    vec3s inverse;
    for (int axis = 0; axis < 3; axis++)
        inverse.raw[axis] = fabsf(span.raw[axis]) < FLT_MIN ? FLT_MAX : 1 / span.raw[axis];
    return (MkBoxSearch){tree,
                         {from.x, from.y, from.z, from.z},
                         {inverse.x, inverse.y, inverse.z, inverse.z},
                         SLACK * glms_vec3_max(glms_vec3_abs(span)),
                         .node = tree->nodes ? 1 : 0};
}

static inline bool meets(const MkBoxSearch *search, const MkBox *box) {
    typedef int32_t FourMasks __attribute__((vector_size(16)));
    /* The two loads overlap, so that neither reads beyond the box. */
    const MkFourFloats front = mk_four_floats((const float *)box);
    const MkFourFloats back = mk_four_floats((const float *)box + 2);
    const FourMasks low = (FourMasks)((__builtin_shufflevector(front, front, 0, 1, 2, 2) -
                                       search->from - search->slack) *
                                      search->inverse_span);
    const FourMasks high = (FourMasks)((__builtin_shufflevector(back, back, 1, 2, 3, 3) -
                                        search->from + search->slack) *
                                       search->inverse_span);
    const FourMasks swap = (low ^ high) & (search->inverse_span < 0);
    const MkFourFloats in = (MkFourFloats)(low ^ swap);
    const MkFourFloats out = (MkFourFloats)(high ^ swap);
    float enter = 0;
    float leave = 1;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        enter = in[axis] > enter ? in[axis] : enter;
        leave = out[axis] < leave ? out[axis] : leave;
    }
    return enter <= leave;
}

bool mk_box_search_meets(const MkBoxSearch *search, const MkBox *box) {
    return meets(search, box);
}

/* Returns the node that follows this one's subtree in depth-first order, or 0 after the last. */
static size_t node_after(size_t node) {
    node >>= __builtin_ctzll(~(unsigned long long)node);
    return node == 0 ? 0 : node + 1;
}

bool mk_box_search_next(MkBoxSearch *search, uint32_t *number) {
    const MkBoxTree *tree = search->tree;
    while (search->next >= search->end || search->next >= tree->member_count) {
        const size_t node = search->node;
        if (node == 0)
            return false;
        const bool is_met = meets(search, &tree->nodes[node]);
        const bool is_leaf = node >= tree->leaf_count;
        search->node = is_met && !is_leaf ? 2 * node : node_after(node);
        if (is_met && is_leaf) {
            search->next = (node - tree->leaf_count) * MEMBERS_PER_LEAF;
            search->end = search->next + MEMBERS_PER_LEAF;
        }
    }
    *number = tree->members[search->next++];
    return true;
}

bool mk_box_tree_any(const MkBoxTree *tree, MkBoxTest *may_hold, MkMemberTest *passes,
                     const void *context) {
    for (size_t node = tree->nodes ? 1 : 0; node != 0;) {
        const bool is_met = may_hold(context, &tree->nodes[node]);
        const bool is_leaf = node >= tree->leaf_count;
        if (is_met && is_leaf) {
            const size_t first = (node - tree->leaf_count) * MEMBERS_PER_LEAF;
            for (size_t i = first; i < first + MEMBERS_PER_LEAF && i < tree->member_count; i++)
                if (passes(context, tree->members[i]))
                    return true;
        }
        node = is_met && !is_leaf ? 2 * node : node_after(node);
    }
    return false;
}
