#include "scene/obstacles.h"

#include "mesh/reach.h"
#include "scene/occlusion.h"

enum {
    MIN_TRIANGLES_TO_INDEX = 64,
    /* Indexing a mesh costs about as much as this many passes over its triangles, so it is put off
     * until that many have been made. */
    PASSES_BEFORE_INDEXING = 24,
    TRIANGLES_PER_RUN = 16,
};

typedef struct MkLargeMesh {
    const MkMesh *mesh;
    size_t passes;
    MkBoxTree triangles;
    bool is_cached; /* `triangles` then belongs to the cache */
    /* A skin is new in every picture, so an index of its triangles seldom pays. Triangles that are
     * listed together tend to lie together, and an index of such runs costs about one pass. */
    MkBoxTree runs;
    MkBox *run_boxes;
    size_t runs_tested;
} LargeMesh;

static MkBox box_of_item(const MkDrawItem *item) {
    /* The wind may move the item, and a billboard may turn any way. */
    const float movement =
        glms_vec3_norm(mk_item_wind_offset(item)) +
        (item->facing == MK_FACING_UPRIGHT ? glms_vec3_norm(mk_column(&item->model, 0)) : 0);
    const MkBox box = mk_placed_box(item->mesh, &item->model);
    return mk_box_with_margin(
        (MkBox){glms_vec3_subs(box.min, movement), glms_vec3_adds(box.max, movement)});
}

static MkBox box_of_obstacle(const void *obstacles, size_t number) {
    return ((const MkObstacle *)obstacles)[number].box;
}

/* The fourth number is of no use, but lets the position be loaded as one vector. */
static vec4s padded_position(const MkVertex *vertex) {
    vec4s position;
    memcpy(&position, vertex, sizeof position);
    return position;
}

static MkBox box_of_run(const MkMesh *mesh, size_t number) {
    const size_t length = 3 * (size_t)TRIANGLES_PER_RUN;
    const size_t first = number * length;
    const size_t end = first + length < mesh->index_count ? first + length : mesh->index_count;
    vec4s low = padded_position(&mesh->vertices[mesh->indices[first]]);
    vec4s high = low;
    for (size_t i = first; i < end; i++) {
        const vec4s position = padded_position(&mesh->vertices[mesh->indices[i]]);
        low = glms_vec4_minv(low, position);
        high = glms_vec4_maxv(high, position);
    }
    return mk_box_with_margin((MkBox){glms_vec3(low), glms_vec3(high)});
}

static MkBox box_in_array(const void *boxes, size_t number) {
    return ((const MkBox *)boxes)[number];
}

static bool is_large(const MkMesh *mesh) {
    return !mesh->is_sphere && mesh->index_count / 3 >= MIN_TRIANGLES_TO_INDEX;
}

static int compare_meshes(const void *left, const void *right) {
    const uintptr_t a = (uintptr_t)((const LargeMesh *)left)->mesh;
    const uintptr_t b = (uintptr_t)((const LargeMesh *)right)->mesh;
    return (a > b) - (a < b);
}

static void sort_meshes_and_drop_repeats(MkObstacles *obstacles) {
    LargeMesh *meshes = obstacles->meshes.items;
    if (obstacles->meshes.count == 0)
        return;
    qsort(meshes, obstacles->meshes.count, sizeof *meshes, compare_meshes);
    size_t kept = 1;
    for (size_t i = 1; i < obstacles->meshes.count; i++)
        if (meshes[i].mesh != meshes[kept - 1].mesh)
            meshes[kept++] = meshes[i];
    obstacles->meshes.count = kept;
}

static void add_items(MkObstacles *obstacles, const MkDrawList *list) {
    /* Lines come after all the parts. */
    for (size_t i = 0; i < list->count && list->items[i].facing != MK_FACING_LINE; i++) {
        const MkDrawItem *item = &list->items[i];
        const MkInverse inverse = mk_inverse(item->model);
        if (!inverse.distortion.has_area || !mk_viewpoint_shows(obstacles->viewpoint, item->level))
            continue;
        mk_array_push(&obstacles->all, (MkObstacle){item, inverse, box_of_item(item),
                                                    mk_item_needs_exact_test(item)});
        if (is_large(item->mesh))
            mk_array_push(&obstacles->meshes, (LargeMesh){.mesh = item->mesh});
    }
}

bool mk_obstacles_init(MkObstacles *obstacles, const MkViewpoint *viewpoint, MkDiag *diag) {
    const MkDrawList *list = viewpoint->frame->list;
    *obstacles = (MkObstacles){.viewpoint = viewpoint};
    add_items(obstacles, list);
    if (mk_scenery_of(list))
        add_items(obstacles, mk_scenery_of(list));
    sort_meshes_and_drop_repeats(obstacles);
    return mk_array_check(&obstacles->all, diag) && mk_array_check(&obstacles->meshes, diag) &&
           mk_box_tree_build(&obstacles->tree, obstacles->all.count, box_of_obstacle,
                             obstacles->all.items, diag);
}

void mk_obstacles_free(MkObstacles *obstacles) {
    for (size_t i = 0; i < obstacles->meshes.count; i++) {
        if (!obstacles->meshes.items[i].is_cached)
            mk_box_tree_free(&obstacles->meshes.items[i].triangles);
        mk_box_tree_free(&obstacles->meshes.items[i].runs);
        free(obstacles->meshes.items[i].run_boxes);
    }
    mk_array_free(&obstacles->meshes);
    mk_array_free(&obstacles->all);
    mk_box_tree_free(&obstacles->tree);
}

static LargeMesh *find_large(const MkObstacles *obstacles, const MkMesh *mesh) {
    if (!is_large(mesh))
        return NULL;
    LargeMesh *large = bsearch(&(LargeMesh){.mesh = mesh}, obstacles->meshes.items,
                               obstacles->meshes.count, sizeof *large, compare_meshes);
    if (obstacles->cache && !mesh->rest && !large->triangles.nodes) {
        large->triangles = mk_triangle_index_cache_get(obstacles->cache, mesh);
        large->is_cached = large->triangles.nodes != NULL;
    }
    return large;
}

/* Returns the index of the mesh's triangles, or NULL if the caller should test them all. A lack of
 * memory for the index only costs time. */
static const MkBoxTree *triangles_of(MkObstacles *obstacles, const MkMesh *mesh) {
    LargeMesh *large = find_large(obstacles, mesh);
    if (!large)
        return NULL;
    if (!large->triangles.nodes && ++large->passes == PASSES_BEFORE_INDEXING)
        mk_index_triangles(&large->triangles, large->mesh);
    return large->triangles.nodes ? &large->triangles : NULL;
}

/* Returns a mesh that borrows one of this one's triangles, and keeps its bounds. */
static MkMesh one_triangle(const MkMesh *mesh, uint32_t number) {
    MkMesh triangle = *mesh;
    triangle.indices += 3 * (size_t)number;
    triangle.index_count = 3;
    return triangle;
}

/* The submeshes are in the order of their triangles. */
static MkMaterial material_of_triangle(const MkDrawItem *item, uint32_t number) {
    size_t low = 0;
    for (size_t high = mk_item_submesh_count(item); high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(item->submeshes[middle].first <= 3 * (size_t)number ? &low : &high) = middle;
    }
    return mk_item_submesh(item, low).material;
}

bool mk_triangle_blocks(const MkViewpoint *viewpoint, const MkDrawItem *item, uint32_t number,
                        vec3s from, vec3s to) {
    const MkMesh triangle = one_triangle(item->mesh, number);
    const MkDrawItem piece = {
        .model = item->model, .mesh = &triangle, .material = material_of_triangle(item, number)};
    return mk_item_blocks(viewpoint, &piece, from, to);
}

/* Takes a point to the mesh's own space, undoing the wind at that point. */
static vec3s to_local(const MkObstacle *obstacle, vec3s point) {
    const MkBend *bend = obstacle->item->bend;
    return mk_untransform(&obstacle->inverse,
                          bend ? glms_vec3_sub(point, mk_bend_offset(bend, point)) : point);
}

bool mk_obstacle_blocks(MkObstacles *obstacles, const MkObstacle *obstacle, vec3s from, vec3s to) {
    const MkDrawItem *item = obstacle->item;
    /* The wind and a billboard's turn move the triangles from where an index would have them. */
    if (item->bend || item->facing != MK_FACING_FIXED)
        return mk_item_blocks(obstacles->viewpoint, item, from, to);
    const vec3s end = to_local(obstacle, to);
    const vec3s span = glms_vec3_sub(to_local(obstacle, from), end);
    const MkBoxTree *triangles = triangles_of(obstacles, item->mesh);
    if (!triangles)
        return obstacle->needs_exact_test ? mk_item_blocks(obstacles->viewpoint, item, from, to)
                                          : mk_mesh_crosses(item->mesh, end, span);
    MkBoxSearch search = mk_box_search(triangles, end, span);
    for (uint32_t number = 0; mk_box_search_next(&search, &number);) {
        if (obstacle->needs_exact_test
                ? mk_triangle_blocks(obstacles->viewpoint, item, number, from, to)
                : mk_mesh_triangle_crosses(item->mesh, number, end, span) &&
                      mk_segment_meets_box(item->mesh->bounds, end, span))
            return true;
    }
    return false;
}

/* Returns an index of the mesh and sets how many triangles each of its members holds, or returns
 * NULL. If the runs prove to be scattered, an index of single triangles takes their place. */
static const MkBoxTree *runs_of(LargeMesh *large, size_t *run_length) {
    const size_t triangles = large->mesh->index_count / 3;
    const size_t count = (triangles + TRIANGLES_PER_RUN - 1) / TRIANGLES_PER_RUN;
    if (!large->triangles.nodes && large->runs_tested > PASSES_BEFORE_INDEXING * count)
        mk_index_triangles(&large->triangles, large->mesh);
    *run_length = large->triangles.nodes ? 1 : TRIANGLES_PER_RUN;
    if (large->triangles.nodes)
        return &large->triangles;
    MkBox *boxes = large->run_boxes ? NULL : mk_alloc(count, sizeof *boxes, &(MkDiag){0});
    for (size_t i = 0; boxes && i < count; i++)
        boxes[i] = box_of_run(large->mesh, i);
    if (boxes) {
        large->run_boxes = boxes;
        mk_box_tree_build_unsorted(&large->runs, count, box_in_array, boxes, &(MkDiag){0});
    }
    return large->runs.nodes ? &large->runs : NULL;
}

typedef struct Sight {
    const MkViewpoint *viewpoint;
    const MkObstacle *obstacle;
    vec3s from, to;
    MkSegment local;
    MkCrossingTest *counts;
    const void *context;
} Sight;

static bool run_blocks(const Sight *sight, size_t first, size_t count) {
    const MkDrawItem *item = sight->obstacle->item;
    const MkMesh *mesh = item->mesh;
    for (size_t i = first; i < first + count && 3 * i < mesh->index_count; i++) {
        const vec3s corners[] = {mesh->vertices[mesh->indices[3 * i]].position,
                                 mesh->vertices[mesh->indices[3 * i + 1]].position,
                                 mesh->vertices[mesh->indices[3 * i + 2]].position};
        MkSurfacePoint point = {.triangle = (uint32_t)i};
        if (!mk_triangle_crossing(corners, sight->local.from, sight->local.span,
                                  &point.barycentric))
            continue;
        vec3s at = glms_vec3_zero();
        for (int corner = 0; corner < 3; corner++)
            at = mk_along(at, corners[corner], point.barycentric.raw[corner]);
        at = mk_transform_point(&item->model, at);
        if (sight->counts(sight->context, point,
                          item->bend ? glms_vec3_add(at, mk_bend_offset(item->bend, at)) : at) &&
            (!sight->obstacle->needs_exact_test || item->bend ||
             mk_triangle_blocks(sight->viewpoint, item, point.triangle, sight->from, sight->to)))
            return true;
    }
    return false;
}

bool mk_obstacle_blocks_where(MkObstacles *obstacles, const MkObstacle *obstacle, vec3s from,
                              vec3s to, MkCrossingTest *counts, const void *context) {
    const vec3s end = to_local(obstacle, to);
    const MkSegment local = {end, glms_vec3_sub(to_local(obstacle, from), end)};
    const Sight sight = {obstacles->viewpoint, obstacle, from, to, local, counts, context};
    LargeMesh *large = find_large(obstacles, obstacle->item->mesh);
    size_t length = 0;
    const MkBoxTree *runs = large ? runs_of(large, &length) : NULL;
    if (!runs)
        return run_blocks(&sight, 0, obstacle->item->mesh->index_count / 3);
    MkBoxSearch search = mk_box_search(runs, local.from, local.span);
    for (uint32_t number = 0; mk_box_search_next(&search, &number); large->runs_tested++)
        if ((length == 1 || mk_box_search_meets(&search, &large->run_boxes[number])) &&
            run_blocks(&sight, number * length, length))
            return true;
    return false;
}

bool mk_obstacle_contains(MkObstacles *obstacles, const MkObstacle *obstacle, vec3s point,
                          float enlargement) {
    const MkMesh *mesh = obstacle->item->mesh;
    const vec3s local = to_local(obstacle, point);
    const MkBoxTree *triangles = triangles_of(obstacles, mesh);
    if (!triangles)
        return mk_mesh_contains(mesh, local, enlargement);
    const MkSegment ray = mk_mesh_exit_ray(mesh, local, enlargement);
    if (!mk_segment_meets_box(mesh->bounds, ray.from, glms_vec3_zero()))
        return false;
    MkBoxSearch search = mk_box_search(triangles, ray.from, ray.span);
    bool is_inside = false;
    for (uint32_t number = 0; mk_box_search_next(&search, &number);)
        is_inside ^= mk_mesh_triangle_crosses(mesh, number, ray.from, ray.span);
    return is_inside;
}
