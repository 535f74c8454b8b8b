/* Turns a queue of fragments into colours, or into the values of another pass. */
#pragma once

#include "render/cpu/ellipsoid.h"
#include "render/cpu/interpolation.h"
#include "render/cpu/lighting.h"
#include "render/cpu/sampling.h"

/* Holds a call's material in the form that shading reads. */
typedef struct Shader {
    const Canvas *canvas;
    const Call *call;
    const MkFinish *finish; /* NULL if there is none, or if it cannot show in this pass */
    vec3s diffuse, emission;
    Gloss gloss;
    bool has_maps;
    bool is_unlit; /* only its emission shows */
    Sampler samplers[MK_MAP_COUNT];
} Shader;

/* Returns false if memory runs out. */
static bool set_up_shader(const Canvas *canvas, const Call *call, Shader *shader) {
    const MkDrawItem *item = call->item;
    const MkMaterial *colors = item->glow > 0 ? &item->material : &call->material;
    const MkFinish *finish =
        canvas->style->pass == MK_PASS_COLOR || call->has_holes ? call->material.finish : NULL;
    const vec3s specular = canvas->style->no_specular ? glms_vec3_zero() : colors->ks;
    shader->canvas = canvas;
    shader->call = call;
    shader->finish = finish;
    shader->diffuse = colors->kd;
    shader->emission = finish && item->glow == 0 ? finish->emission : glms_vec3_zero();
    shader->gloss = (Gloss){specular, colors->shininess, !glms_vec3_eq(specular, 0)};
    shader->has_maps = finish && mk_finish_has_maps(finish);
    shader->is_unlit = glms_vec3_eq(colors->kd, 0) && glms_vec3_eq(colors->ks, 0) &&
                       glms_vec3_max(shader->emission) > 0;
    for (MkMapRole role = 0; finish && role < MK_MAP_COUNT; role++)
        if (!set_up_sampler(canvas, &finish->maps[role], item->mesh, &shader->samplers[role]))
            return false;
    return true;
}

INLINE Triple lit_color(const Shader *shader, const Surface *surface, Triple color) {
    const Canvas *canvas = shader->canvas;
    const float light = (float)canvas->style->light;
    const float glow = shader->call->item->glow;
    const bool is_course = canvas->lights.count == 0 && canvas->style->look == MK_LOOK_COURSE;
    const bool needs_eye = canvas->is_perspective && (shader->gloss.shows || !is_course);
    const Point point = {
        surface->position,
        unit(is_course ? surface->normal : reversed_where(surface->is_back, surface->normal)),
        needs_eye ? scale(surface->position, -inverse_length(surface->position))
                  : triple(mk_vec3(0, 0, 1)),
        color};
    if (is_course)
        return course(&point, &shader->gloss, light, glow);
    const Triple lit =
        canvas->lights.count > 0
            ? scene_lights(&(Point){point.position, point.normal, point.to_eye, color},
                           &shader->gloss, &canvas->lights)
            : studio(&point, &shader->gloss);
    return along(scale(lit, floats(light * (1 - glow))), color, floats(glow));
}

INLINE Words to_byte(Floats level) {
    return (Words)rounded(saturated(level) * 255);
}

INLINE Words pack(Triple color, Words alpha) {
    return to_byte(color.x) | to_byte(color.y) << 8 | to_byte(color.z) << 16 | alpha << 24;
}

#define OPAQUE ((Words)ints(255))

/* The id pass has the highest byte of a part's number in red. */
INLINE uint32_t id_color(const Call *call) {
    return __builtin_bswap32(call->item->id << 8 | 255);
}

/* Returns the value of any pass but colour. */
INLINE Words data_of(const Shader *shader, const Surface *surface) {
    switch (shader->canvas->style->pass) {
    case MK_PASS_ID: return (Words){0} + id_color(shader->call);
    case MK_PASS_DEPTH: return (Words)positive(-surface->position.z);
    default: return pack(along(grey(floats(0.5F)), unit(surface->normal), floats(0.5F)), OPAQUE);
    }
}

/* Shades a material that has a finish. `shows` is cleared where the surface has a hole. */
static Words shade_finish(const Shader *shader, const Surface *surface, Mask *shows) {
    const MkFinish *finish = shader->finish;
    const Sampler *samplers = shader->samplers;
    Rgba texel = samplers[MK_MAP_COLOR].map ? read_map(&samplers[MK_MAP_COLOR], surface)
                                            : (Rgba){grey(floats(1)), floats(1)};
    Floats alpha = texel.alpha * finish->opacity;
    if (samplers[MK_MAP_OPACITY].map)
        alpha *= read_map(&samplers[MK_MAP_OPACITY], surface).alpha;
    if (shader->call->has_holes) {
        *shows = alpha >= mk_finish_least_opacity(finish);
        if (!bits_of(*shows))
            return (Words){0};
        texel.rgb = scale(texel.rgb, 1 / texel.alpha);
    }
    if (shader->canvas->style->pass != MK_PASS_COLOR)
        return data_of(shader, surface);
    Triple color =
        multiply(triple(shader->emission), samplers[MK_MAP_EMISSION].map
                                               ? read_map(&samplers[MK_MAP_EMISSION], surface).rgb
                                               : texel.rgb);
    /* A selected part ignores the texture's colour. */
    if (!shader->is_unlit)
        color = add(color, lit_color(shader, surface,
                                     shader->call->item->glow > 0
                                         ? triple(shader->diffuse)
                                         : multiply(triple(shader->diffuse), texel.rgb)));
    return pack(color, finish->blends ? to_byte(alpha) : OPAQUE);
}

/* The results for a queue of fragments. */
typedef struct Shaded {
    uint32_t values[MAX_FRAGMENTS + 2 * LANES];
    int32_t shows[MAX_FRAGMENTS + 2 * LANES]; /* is set only for a call with holes; 0 in a hole */
} Shaded;

/* Each stage goes through this many vectors before the next starts. One vector's steps mostly wait
 * for each other, whereas a short loop lets the processor overlap several. */
enum { VECTORS_AT_ONCE = 8 };

static void find_surfaces(const Shader *shader, const int32_t *places, const int32_t *ids,
                          size_t count, Surface *surfaces) {
    const Canvas *canvas = shader->canvas;
    const Call *call = shader->call;
    if (call->is_ellipsoid) {
        for (size_t i = 0; i < count; i++)
            find_ellipsoid_surface(canvas, call, points_at(canvas, load(places + i * LANES)),
                                   shader->has_maps, &surfaces[i]);
        return;
    }
    Corners corners[VECTORS_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        find_corners(canvas, call, ids + i * LANES, &corners[i]);
    for (size_t i = 0; i < count; i++)
        find_mesh_surface(canvas, call, points_at(canvas, load(places + i * LANES)), &corners[i],
                          shader->has_maps, &surfaces[i]);
}

static void shade_surfaces(const Shader *shader, const Surface *surfaces, size_t count,
                           uint32_t *values, int32_t *shows) {
    for (size_t i = 0; i < count; i++) {
        Mask mask = ints(-1);
        store(values + i * LANES,
              (Ints)(shader->finish ? shade_finish(shader, &surfaces[i], &mask)
                     : shader->canvas->style->pass != MK_PASS_COLOR
                         ? data_of(shader, &surfaces[i])
                         : pack(lit_color(shader, &surfaces[i], triple(shader->diffuse)), OPAQUE)));
        store(shows + i * LANES, mask);
    }
}

/* The queue must not be empty. */
static void shade(const Shader *shader, Fragments *fragments, Shaded *shaded) {
    /* Copies of the first fragment fill the last vector, so that every lane reads real vertices. */
    store(fragments->places + fragments->count, ints(fragments->places[0]));
    store(fragments->ids + fragments->count, ints(fragments->ids[0]));
    Surface surfaces[VECTORS_AT_ONCE];
    for (size_t first = 0; first < fragments->count; first += (size_t)VECTORS_AT_ONCE * LANES) {
        const size_t count =
            (size_t)min_int((int)(fragments->count - first + LANES - 1) / LANES, VECTORS_AT_ONCE);
        find_surfaces(shader, fragments->places + first, fragments->ids + first, count, surfaces);
        shade_surfaces(shader, surfaces, count, shaded->values + first, shaded->shows + first);
    }
}
