#include "session/skin_picking.h"

#include "base/elementary.h"
#include "render/painting/picking.h"
#include "scene/obstacles.h"
#include "scene/skin_weights.h"

#include <limits.h>

/* Drivers round a triangle's corners, so a ray may just miss the triangle that was drawn at its
 * pixel. One that passes within this many pixels is taken if there is none better. */
static const float EDGE_TOLERANCE = 0.5F;

/* The best answer so far for one pixel. A zeroed one has none. */
typedef struct Hit {
    MkSurfacePoint point;
    float miss, depth; /* in pixels, and in the units of eye space */
    bool is_found;
} Hit;

/* A corner is in homogeneous pixel coordinates, which are also valid behind the eye. */
typedef struct Corner {
    double x, y, w, depth;
} Corner;

typedef struct Caster {
    const MkViewpoint *viewpoint;
    MkRect area;
    Hit *hits;          /* for each pixel of the area */
    const MkImage *ids; /* of the area; if it is NULL, the item is known to cover it */
    const MkDrawItem *item;
    MkPlacement placement;
} Caster;

static Corner project(const Caster *caster, uint32_t vertex) {
    const MkPlacement *placement = &caster->placement;
    const MkSize size = caster->viewpoint->frame->size;
    vec3s point =
        mk_transform_point(&placement->model_view, caster->item->mesh->vertices[vertex].position);
    point = glms_vec3_add(point, mk_bend_offset(&placement->bend, point));
    const vec4s clip = mk_mat4_mulv(caster->viewpoint->projection, glms_vec4(point, 1));
    return (Corner){((double)clip.w + clip.x) * size.width / 2,
                    ((double)clip.w - clip.y) * size.height / 2, clip.w, -point.z};
}

/* Returns the pixels of the area whose rays may come near the triangle. */
static MkRect pixels_near(const Corner corners[3], MkRect area) {
    double low[] = {area.x + area.width, area.y + area.height};
    double high[] = {area.x - 1, area.y - 1};
    for (int i = 0; i < 3; i++) {
        if (corners[i].w <= 0)
            return corners[0].w > 0 || corners[1].w > 0 || corners[2].w > 0 ? area : (MkRect){0};
        const double at[] = {corners[i].x / corners[i].w, corners[i].y / corners[i].w};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
            high[axis] = at[axis] > high[axis] ? at[axis] : high[axis];
        }
    }
    const int x = (int)mk_clamp(ceil(low[0] - 0.5 - EDGE_TOLERANCE), area.x, INT_MAX);
    const int y = (int)mk_clamp(ceil(low[1] - 0.5 - EDGE_TOLERANCE), area.y, INT_MAX);
    const int right = (int)mk_clamp(high[0] + 0.5 + EDGE_TOLERANCE, 0, area.x + area.width);
    const int bottom = (int)mk_clamp(high[1] + 0.5 + EDGE_TOLERANCE, 0, area.y + area.height);
    return (MkRect){x, y, right - x, bottom - y};
}

static double cross(const Corner *a, const Corner *b) {
    return a->x * b->y - a->y * b->x;
}

/* The corners are measured from the ray. */
static Hit nearest_on_edges(const Corner corners[3]) {
    Hit best = {.miss = INFINITY};
    for (int i = 0; i < 3; i++) {
        const Corner *a = &corners[i];
        const Corner *b = &corners[(i + 1) % 3];
        const double dx = b->x - a->x;
        const double dy = b->y - a->y;
        const double t = mk_clamp(-(a->x * dx + a->y * dy) / (dx * dx + dy * dy), 0, 1);
        const double miss = mk_hypot(a->x + t * dx, a->y + t * dy) / fabs(a->w + t * (b->w - a->w));
        if (miss < best.miss) {
            best = (Hit){.miss = (float)miss};
            best.point.barycentric.raw[i] = (float)(1 - t);
            best.point.barycentric.raw[(i + 1) % 3] = (float)t;
        }
    }
    return best;
}

/* Returns whether the material's alpha leaves nothing there, as between the strands of a card of
 * hair. It tests a segment that pierces the triangle at that point. */
static bool is_hole(const Caster *caster, const MkMaterial *material, MkSurfacePoint point) {
    if (!mk_material_is_see_through(material, caster->item->mesh->colors) || caster->item->bend)
        return false;
    const MkDrawItem *item = caster->item;
    const uint32_t *indices = &item->mesh->indices[3 * (size_t)point.triangle];
    vec3s corners[3];
    vec3s at = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        corners[i] = mk_transform_point(&item->model, item->mesh->vertices[indices[i]].position);
        at = mk_along(at, corners[i], point.barycentric.raw[i]);
    }
    const vec3s edge = glms_vec3_sub(corners[1], corners[0]);
    const vec3s normal = mk_with_length(
        glms_vec3_cross(edge, glms_vec3_sub(corners[2], corners[0])), glms_vec3_norm(edge));
    return !mk_triangle_blocks(caster->viewpoint, item, point.triangle, glms_vec3_add(at, normal),
                               glms_vec3_sub(at, normal));
}

static bool is_culled(const Caster *caster, const MkMaterial *material, bool is_front) {
    const MkCull cull = caster->viewpoint->frame->style.cull;
    return is_front ? cull & MK_CULL_FRONT
                    : cull & MK_CULL_BACK || (material->finish && material->finish->is_one_sided);
}

static void cast(const Caster *caster, const MkMaterial *material, uint32_t triangle,
                 const Corner projected[3], int x, int y) {
    const MkFrame *frame = caster->viewpoint->frame;
    Corner corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = projected[i];
        corners[i].x -= (x + 0.5) * corners[i].w;
        corners[i].y -= (y + 0.5) * corners[i].w;
    }
    const double areas[] = {cross(&corners[1], &corners[2]), cross(&corners[2], &corners[0]),
                            cross(&corners[0], &corners[1])};
    const double sum = areas[0] + areas[1] + areas[2];
    /* Pixels count downwards, so a front face has a negative area. */
    if (sum == 0 || is_culled(caster, material, (sum < 0) != caster->placement.distortion.mirrors))
        return;
    Hit *best = &caster->hits[(size_t)(y - caster->area.y) * (size_t)caster->area.width +
                              (size_t)(x - caster->area.x)];
    Hit hit = {.point.barycentric = mk_vec3((float)(areas[0] / sum), (float)(areas[1] / sum),
                                            (float)(areas[2] / sum))};
    if (glms_vec3_min(hit.point.barycentric) < 0) {
        if (best->is_found && best->miss == 0)
            return;
        hit = nearest_on_edges(corners);
    }
    hit.point.triangle = triangle;
    hit.is_found = true;
    for (int i = 0; i < 3; i++)
        hit.depth += hit.point.barycentric.raw[i] * (float)corners[i].depth;
    if (hit.miss > EDGE_TOLERANCE || hit.depth < frame->camera.near ||
        hit.depth > frame->camera.far)
        return;
    /* A hole is a last resort, since drivers filter the texture and may have drawn something. */
    if (is_hole(caster, material, hit.point))
        hit.miss = 2 * EDGE_TOLERANCE;
    if (!best->is_found || hit.miss < best->miss ||
        (hit.miss == best->miss && (frame->style.no_zbuffer || hit.depth < best->depth)))
        *best = hit;
}

static void cast_at_triangle(const Caster *caster, const MkMaterial *material, size_t triangle) {
    const uint32_t *indices = &caster->item->mesh->indices[3 * triangle];
    const Corner corners[] = {project(caster, indices[0]), project(caster, indices[1]),
                              project(caster, indices[2])};
    const MkRect area = caster->area;
    const MkRect near = pixels_near(corners, area);
    for (int y = near.y; y < near.y + near.height; y++)
        for (int x = near.x; x < near.x + near.width; x++)
            if (!caster->ids ||
                mk_image_id(caster->ids, x - area.x, y - area.y) == caster->item->id)
                cast(caster, material, (uint32_t)triangle, corners, x, y);
}

static void cast_at_part(Caster *caster, uint32_t part) {
    caster->item = &caster->viewpoint->frame->list->items[part];
    caster->placement = mk_viewpoint_place(caster->viewpoint, caster->item);
    for (size_t i = 0;
         !mk_rect_is_empty(caster->placement.bounds) && i < mk_item_submesh_count(caster->item);
         i++) {
        const MkSubmesh submesh = mk_item_submesh(caster->item, i);
        for (size_t index = submesh.first; index < submesh.first + submesh.count; index += 3)
            cast_at_triangle(caster, &submesh.material, index / 3);
    }
}

uint32_t mk_pick_skin_joint(const MkFrame *seen, const MkRig *rig, uint32_t part, int x, int y) {
    const MkViewpoint viewpoint = mk_viewpoint(seen);
    Hit hit = {0};
    cast_at_part(&(Caster){.viewpoint = &viewpoint, .area = {x, y, 1, 1}, .hits = &hit}, part);
    return hit.is_found ? mk_heaviest_joint(rig, &rig->parts[part], hit.point) : MK_NONE;
}

/* This is the largest square of one joint that has some pixel as its bottom right corner. */
typedef struct Square {
    uint32_t joint;
    int side;
} Square;

static int shared_side(int side, Square neighbour, uint32_t joint) {
    return neighbour.joint != joint ? 0 : neighbour.side < side ? neighbour.side : side;
}

/* `row` is working memory, with one more element than the area has columns. */
static void find_spots(const Caster *caster, const MkRig *rig, Square *row, MkSkinSpot *spots) {
    const MkRect area = caster->area;
    const Hit *hit = caster->hits;
    for (int y = 0; y < area.height; y++) {
        Square above_left = {0};
        for (int x = 0; x < area.width; x++, hit++) {
            const uint32_t part = mk_image_id(caster->ids, x, y) - 1;
            const uint32_t joint =
                hit->is_found ? mk_heaviest_joint(rig, &rig->parts[part], hit->point) : MK_NONE;
            int side = shared_side(INT_MAX, above_left, joint);
            side = 1 + shared_side(shared_side(side, row[x], joint), row[x + 1], joint);
            above_left = row[x + 1];
            row[x + 1] = (Square){joint, side};
            if (joint != MK_NONE && side > spots[joint].side)
                spots[joint] =
                    (MkSkinSpot){area.x + x - side / 2, area.y + y - side / 2, side,
                                 mk_image_id(caster->ids, x - side / 2, y - side / 2) - 1};
        }
    }
}

MkSkinSpot *mk_find_skin_spots(MkPainter *painter, const MkFrame *seen, const MkRig *rig,
                               MkDiag *diag) {
    const MkFrame frame = mk_frame_of_ids(seen);
    const MkViewpoint viewpoint = mk_viewpoint(&frame);
    const MkRect area = mk_frame_bounds(&frame);
    MkSkinSpot *spots = mk_alloc(rig->joint_count, sizeof *spots, diag);
    if (!spots || mk_rect_is_empty(area))
        return spots;
    MkImage ids = {0};
    Caster caster = {.viewpoint = &viewpoint, .area = area, .ids = &ids};
    caster.hits = mk_alloc((size_t)area.width * (size_t)area.height, sizeof *caster.hits, diag);
    Square *row = caster.hits ? mk_alloc((size_t)area.width + 1, sizeof *row, diag) : NULL;
    if (row && mk_painter_paint_area(painter, &frame, area, &ids, diag)) {
        for (uint32_t part = 0; part < rig->part_count; part++)
            if (mk_part_is_skinned(&rig->parts[part]))
                cast_at_part(&caster, part);
        find_spots(&caster, rig, row, spots);
    } else {
        free(spots);
        spots = NULL;
    }
    mk_image_free(&ids);
    free(caster.hits);
    free(row);
    return spots;
}
