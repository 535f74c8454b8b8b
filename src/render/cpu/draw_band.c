#include "render/cpu/band.h"

#include "image/resolve.h"
#include "render/cpu/ground.h"
#include "render/cpu/triangles.h"

/* Calls are shaded once this many are waiting, which bounds their memory. */
enum { MAX_DEFERRED_CALLS = 4096 };

/* Ids start again before they reach this. Without a Z-buffer they serve as depths, so it is below
 * FAR_DEPTH. */
enum { ID_LIMIT = 1 << 29 };

static size_t sample_count(const Canvas *canvas) {
    return (size_t)canvas->area.width * (size_t)canvas->area.height;
}

static void fill(void *samples, size_t count, uint32_t value) {
    for (size_t i = 0; i < count; i += LANES)
        store((uint32_t *)samples + i, (Ints)((Words){0} + value));
}

/* Fills the colours with the background before the first is written. Once no depth will be tested
 * again, they take the depths' memory, which is still in the cache. */
static void start_colors(Canvas *canvas, bool needs_depths) {
    if (canvas->colors)
        return;
    uint32_t background = 0;
    memcpy(&background, &canvas->style->background, sizeof background);
    canvas->colors = (uint32_t *)canvas->depths + (needs_depths ? sample_count(canvas) + LANES : 0);
    fill(canvas->colors, sample_count(canvas), background);
}

static bool is_worth_transforming(const Canvas *canvas, const Call *call) {
    enum { MIN_SAMPLES_PER_VERTEX = 2 };
    const size_t samples =
        (size_t)(call->right - call->left + 1) * (size_t)(call->top - call->bottom + 1);
    return call->technique == MK_DRAW_TRIANGLES && canvas->style->pass != MK_PASS_ID &&
           samples >= MIN_SAMPLES_PER_VERTEX * call->item->mesh->vertex_count;
}

static bool shade_deferred(Canvas *canvas, bool is_last) {
    MkBand *band = canvas->band;
    const bool needs_shading = canvas->viewpoint->frame->product == MK_MAKE_PICTURE;
    if (needs_shading)
        start_colors(canvas, !is_last);
    for (size_t i = 0; needs_shading && i < band->calls.count; i++) {
        const Call *call = &band->calls.items[i];
        Shader shader;
        if (!set_up_shader(canvas, call, &shader))
            return false;
        if (is_worth_transforming(canvas, call)) {
            if (!mk_array_reserve(&band->transformed, call->item->mesh->vertex_count + LANES))
                return false;
            transform_vertices(call, band->transformed.items);
            shader.transformed = band->transformed.items;
        }
        shade_visible_samples(&shader);
    }
    band->calls.count = 0;
    return true;
}

/* No call may be waiting. A sample keeps its depth, and as id 0 it still wins any tie. */
static void restart_ids(Canvas *canvas) {
    fill(canvas->ids, sample_count(canvas), 0);
    if (canvas->style->no_zbuffer)
        fill(canvas->depths, sample_count(canvas), FAR_DEPTH);
    canvas->next_id = 1;
}

static MkTechnique technique_of(const Canvas *canvas, const MkPlacement *placement) {
    /* Our triangles are cheaper than a driver's, so casting rays pays only for smaller spheres. */
    enum { MAX_FACET_CAST_SAMPLES = 24 * 24 };
    const int aa = canvas->style->aa;
    return placement->technique == MK_CAST_FACETS &&
                   placement->bounds.width * placement->bounds.height * aa * aa >
                       MAX_FACET_CAST_SAMPLES
               ? MK_DRAW_TRIANGLES
               : placement->technique;
}

static void describe_call(const Canvas *canvas, const MkDrawCall *from, Call *call) {
    const MkPlacement *placement = from->placement;
    const MkMaterial *material = &from->submesh->material;
    call->item = from->item;
    call->material = *material;
    call->number = mk_submesh_id(from->item, from->submesh);
    call->indices = from->sorted_indices ? from->sorted_indices
                                         : from->item->mesh->indices + from->submesh->first;
    for (int i = 0; i < 4; i++)
        call->model_view[i] = mk_column(&placement->model_view, i);
    memcpy(call->normal_matrix, placement->distortion.normals, sizeof call->normal_matrix);
    call->bend = placement->bend;
    call->cull = from->cull;
    call->mirrors = placement->distortion.mirrors;
    call->technique = technique_of(canvas, placement);
    call->has_holes = mk_material_is_see_through(material, from->item->mesh->colors);
    call->blends = from->blends;
    call->least_opacity = from->least_opacity;
    call->left = call->bottom = INT32_MAX;
    call->right = call->top = -1;
}

/* Holds what the handler of draw calls needs. */
typedef struct Drawing {
    Canvas canvas;
    MkRect viewport; /* the tile's */
} Drawing;

static void place_ellipsoid(const Drawing *drawing, MkRect bounds, Call *call) {
    const Canvas *canvas = &drawing->canvas;
    const MkRect whole = mk_tile_samples((MkTile){drawing->viewport, bounds}, canvas->style->aa);
    const MkRect part = mk_rect_intersect(whole, canvas->area);
    call->ellipsoid = set_up_ellipsoid(
        canvas, call, (int[]){whole.x + whole.width / 2, whole.y + whole.height / 2});
    mark_covered(call, part.x, part.y, part.x + part.width - 1, part.y + part.height - 1);
}

static bool draw_call(void *context, const MkDrawCall *from, MkDiag *diag) {
    Drawing *drawing = context;
    Canvas *canvas = &drawing->canvas;
    MkBand *band = canvas->band;
    const size_t triangle_count = from->submesh->count / 3;
    const int32_t id_count =
        (int32_t)(canvas->style->wireframe ? 3 * triangle_count : triangle_count);

    const bool lacks_ids = canvas->next_id + id_count >= ID_LIMIT;
    if ((from->blends || lacks_ids || band->calls.count == MAX_DEFERRED_CALLS) &&
        !shade_deferred(canvas, false))
        return mk_fail_memory(diag);
    if (lacks_ids)
        restart_ids(canvas);
    if (!mk_array_reserve(&band->calls, 1))
        return mk_fail_memory(diag);

    Call *call = &band->calls.items[band->calls.count];
    Shader shader;
    Raster raster;
    describe_call(canvas, from, call);
    const bool is_cast = call->technique != MK_DRAW_TRIANGLES;
    call->first_id = canvas->next_id;
    call->end_id = canvas->next_id += is_cast ? 1 : id_count;
    raster.canvas = canvas;
    raster.call = call;
    raster.shader = call->has_holes ? &shader : NULL;
    raster.fragments.count = 0;
    if (call->has_holes)
        start_colors(canvas, true);
    if ((call->has_holes && !set_up_shader(canvas, call, &shader)) ||
        (!is_cast && !project_vertices(canvas, call)))
        return mk_fail_memory(diag);
    if (is_cast) {
        place_ellipsoid(drawing, from->placement->bounds, call);
        draw_ellipsoid(&raster);
    } else {
        draw_triangles(&raster, triangle_count);
    }
    flush_fragments(&raster);
    band->calls.count += !call->has_holes && call->left <= call->right;
    return true;
}

/* Starts each sample at the ground's depth, so that nothing below that is drawn. */
static void fill_ground_depths(const Canvas *canvas) {
    vec4s plane = canvas->lights.ground;
    plane.w += MK_GROUND_TOLERANCE;
    const MkRect area = canvas->area;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x += LANES) {
            const Points ray =
                rays_through(canvas, (Points){to_floats(counting_from(x)), floats((float)y)});
            const Floats rise = ray.x * plane.x + ray.y * plane.y;
            const Floats nearness = canvas->is_perspective
                                        ? (plane.z - rise) * (1 / plane.w)
                                        : (rise + plane.w) * (1 / fmaxf(plane.z, 1e-6F * plane.y));
            store(canvas->depths + place_of(canvas, x, y),
                  (Ints)saturated(depth_by(depth_rule(canvas), nearness)));
        }
    }
}

/* Writes each sample's distance from the eye, as the Z-buffer gives it. */
static void write_distances(const Canvas *canvas, MkRect pixels, const MkSampleSink *sink) {
    for (size_t i = 0; i < sample_count(canvas); i += LANES) {
        const Floats depth = (Floats)load(canvas->depths + i);
        const Floats distance = canvas->is_perspective
                                    ? canvas->offset.z / (depth + canvas->scale.z)
                                    : (canvas->offset.z - depth) * (1 / canvas->scale.z);
        store(canvas->depths + i,
              (Ints)choose(load(canvas->ids + i) > 0, distance, floats(MK_NO_DEPTH)));
    }
    const int aa = canvas->style->aa;
    mk_this_kernel(mk_image_resolve)(sink->image,
                                     (MkRect){(pixels.x - sink->area.x) * aa,
                                              (pixels.y - sink->area.y) * aa, pixels.width * aa,
                                              pixels.height * aa},
                                     (const uint8_t *)canvas->depths, 1, false);
}

bool mk_this_kernel(mk_draw_band)(MkBand *band, const MkViewpoint *viewpoint, MkTile tile,
                                  const MkSampleSink *sink) {
    const MkFrame *frame = viewpoint->frame;
    Drawing drawing = {{band, viewpoint, &frame->style, frame->camera.projection == MK_PERSPECTIVE,
                        .lights = mk_viewpoint_lights(viewpoint),
                        .area = mk_tile_samples(tile, frame->style.aa)},
                       tile.viewport};
    Canvas *canvas = &drawing.canvas;
    set_up_screen(canvas, tile.viewport);
    if (frame->product == MK_MAKE_GROUND) {
        draw_ground(canvas, tile.wanted, sink);
        return true;
    }
    const size_t room = sample_count(canvas) + LANES;
    if (!mk_array_reserve(&band->samples, 3 * room))
        return false;
    canvas->ids = (int32_t *)band->samples.items;
    canvas->depths = canvas->ids + room;
    fill(canvas->depths, sample_count(canvas), FAR_DEPTH);
    restart_ids(canvas);
    if (frame->is_cut_by_ground)
        fill_ground_depths(canvas);
    band->calls.count = 0;
    if (!mk_draw_in_order(&band->order, viewpoint, tile.wanted, draw_call, &drawing,
                          &(MkDiag){0}) ||
        !shade_deferred(canvas, true))
        return false;
    if (frame->product == MK_MAKE_PICTURE)
        mk_sink_write(sink, tile.wanted, canvas->colors, band->order.has_blended);
    else
        write_distances(canvas, tile.wanted, sink);
    return true;
}
