#include "render/gl/culler.h"

#include <string.h>

/* Each culled instance needs a draw call of its own, which fewer triangles would not repay. */
enum { MIN_TRIANGLES = 100 };

/* All of a mesh's vertices are projected, which a small part of it would not repay. */
enum { MAX_VERTICES_PER_INDEX = 4 };

/* The kept indices are drawn once there are this many, which bounds their memory. */
enum { MAX_WAITING_INDICES = 1 << 18 };

static bool is_worth_culling(const MkCuller *culler, const MkStyle *style, MkDrawRange range) {
    return culler->cull_triangles && range.mesh && !style->wireframe &&
           range.count / 3 >= MIN_TRIANGLES &&
           range.mesh->vertex_count <= range.count * MAX_VERTICES_PER_INDEX;
}

static void add_instance(MkCuller *culler, MkCullingJob job, const MkInstance *instance) {
    const vec4s *rows = instance->model_view_rows;
    const MkBend bend = {glms_vec3(instance->push), glms_vec3(instance->up),
                         .base = instance->up.w};
    job.model_view =
        glms_mat4_transpose((mat4s){.col = {rows[0], rows[1], rows[2], {{0, 0, 0, 1}}}});
    job.bend = glms_vec3_eq(bend.push, 0) ? NULL : &bend;
    const size_t before = culler->candidates.indices.count;
    if (culler->cull_triangles(&culler->memory, &job, &culler->candidates))
        mk_array_push(&culler->runs,
                      (MkInstanceRun){1, true, culler->candidates.indices.count - before});
    else if (culler->runs.count > 0 && !mk_array_last(&culler->runs)->is_culled)
        mk_array_last(&culler->runs)->instance_count++;
    else
        mk_array_push(&culler->runs, (MkInstanceRun){.instance_count = 1});
}

static void drop_hidden(MkCuller *culler) {
    MkCandidates *candidates = &culler->candidates;
    mk_candidates_keep_visible(candidates);
    uint32_t *indices = candidates->indices.items;
    size_t from = 0;
    size_t to = 0;
    for (size_t i = 0; i < culler->runs.count; i++) {
        MkInstanceRun *run = &culler->runs.items[i];
        const size_t start = to;
        for (const size_t end = from + run->index_count / 3; from < end; from++) {
            memmove(indices + 3 * to, indices + 3 * from, 3 * sizeof *indices);
            to += candidates->is_kept.items[from];
        }
        run->index_count = 3 * (to - start);
    }
    candidates->indices.count = 3 * to;
}

bool mk_culler_draw(MkCuller *culler, MkCullingJob job, MkGeometry *geometry, const MkGl *gl,
                    MkDrawRange range, const MkInstanceArray *instances, MkDiag *diag) {
    if (!is_worth_culling(culler, &job.viewpoint->frame->style, range))
        return mk_geometry_draw(geometry, gl, range, instances->items, instances->count, diag);
    job.mesh = range.mesh;
    job.indices = range.reordered ? range.reordered : range.mesh->indices + range.first;
    job.index_count = range.count;
    for (size_t first = 0, end = 0; first < instances->count; first = end) {
        culler->candidates.indices.count = culler->candidates.is_kept.count = culler->runs.count =
            0;
        while (end < instances->count && culler->candidates.indices.count < MAX_WAITING_INDICES)
            add_instance(culler, job, &instances->items[end++]);
        drop_hidden(culler);
        const MkCulledDraw draw = {culler->runs.items, culler->runs.count,
                                   &culler->candidates.indices};
        if (!mk_array_check(&culler->runs, diag) ||
            !mk_geometry_draw_culled(geometry, gl, range, instances->items + first, end - first,
                                     draw, diag))
            return false;
    }
    return true;
}

void mk_culler_free(MkCuller *culler) {
    mk_array_free(&culler->memory.vertices);
    mk_candidates_free(&culler->candidates);
    mk_array_free(&culler->runs);
}
