/* Turns a queue of fragments into colours, or into the values of another pass. */
#pragma once

#include "render/cpu/facets.h"
#include "render/cpu/interpolation.h"
#include "render/cpu/metal_rough.h"
#include "render/cpu/sampling.h"

/* Holds a call's material in the form that shading reads. */
typedef struct Shader {
    const Canvas *canvas;
    const Call *call;
    MkPaint paint;
    bool is_plain; /* it has no finish and no vertex colours, or none that can show in this pass */
    Needs needs;
    const MkVertex *transformed; /* as find_mesh_surface takes them */
    Sampler samplers[MK_MAP_COUNT];
} Shader;

/* Returns false if memory runs out. */
static bool set_up_shader(const Canvas *canvas, const Call *call, Shader *shader) {
    const MkMesh *mesh = call->item->mesh;
    const MkFinish *finish = call->material.finish;
    shader->canvas = canvas;
    shader->call = call;
    shader->transformed = NULL;
    shader->paint = mk_item_paint(call->item, &call->material, canvas->style);
    shader->is_plain = (!finish && !mesh->colors) ||
                       (!mk_pass_has_colors(canvas->style->pass) && !call->has_holes);
    shader->needs = (Needs){.color = !shader->is_plain && mesh->colors};
    for (MkMapRole role = 0; !shader->is_plain && role < MK_MAP_COUNT; role++) {
        const MkMap *map = finish ? &finish->maps[role] : &(const MkMap){0};
        shader->needs.uv |= map->texture != NULL;
        shader->needs.second_uv |= map->texture && map->uses_second_uv;
        shader->needs.steps |= map->texture && role == MK_MAP_NORMAL;
        if (!set_up_sampler(canvas, map, mesh, &shader->samplers[role]))
            return false;
    }
    return true;
}

INLINE Triple to_eye_from(const Canvas *canvas, Triple position) {
    return canvas->is_perspective ? scale(position, -inverse_length(position))
                                  : triple(mk_vec3(0, 0, 1));
}

/* Returns the colour under one of the looks that have a sun, as the display shows it. */
static Triple sunlit_color(const Shader *shader, Point point) {
    const Canvas *canvas = shader->canvas;
    point.color = color_from_srgb(
        (Triple){positive(point.color.x), positive(point.color.y), positive(point.color.z)});
    return color_to_srgb(scale(canvas->style->look == MK_LOOK_TOON
                                   ? toon(&point, &canvas->lights)
                                   : under_daylight(&point, &shader->paint, &canvas->lights),
                               floats(mk_style_exposure(canvas->style))));
}

INLINE Triple lit_color(const Shader *shader, const Surface *surface, Triple color) {
    const Canvas *canvas = shader->canvas;
    const MkEyeLights *lights = &canvas->lights;
    const MkPaint *paint = &shader->paint;
    const MkLook look = canvas->style->look;
    if (canvas->style->pass == MK_PASS_ALBEDO)
        return color;
    const float light = mk_style_brightness(canvas->style);
    const bool is_course = lights->count == 0 && look == MK_LOOK_COURSE;
    const Triple normal =
        unit(is_course ? surface->normal : reversed_where(surface->is_back, surface->normal));
    const Point point = {surface->position,
                         normal,
                         is_course && paint->is_matte ? grey(floats(0))
                                                      : to_eye_from(canvas, surface->position),
                         color,
                         normal,
                         canvas->viewpoint->frame->shadows};
    if (is_course)
        return course(&point, paint, light * key_reaching(&point, lights));
    if (look == MK_LOOK_TOON || (look == MK_LOOK_DAYLIGHT && lights->count == 0))
        return mix_triples(sunlit_color(shader, point), color, floats(paint->glow));
    /* A copy is passed, so that the other cases can keep the point in registers. */
    const Triple lit = lights->count > 0
                           ? scene_lights(&(Point){point.position, normal, point.to_eye, color,
                                                   normal, point.shadows},
                                          paint, lights)
                           : studio(&point, paint, key_reaching(&point, lights));
    return along(scale(lit, floats(light * (1 - paint->glow))), color, floats(paint->glow));
}

INLINE Rgba texel_of(const Shader *shader, MkMapRole role, const Surface *surface) {
    return shader->samplers[role].map ? surface->texels[role] : (Rgba){grey(floats(1)), floats(1)};
}

static Triple lit_surface(const Shader *shader, const Surface *surface, Triple color) {
    const Canvas *canvas = shader->canvas;
    const MkPaint *paint = &shader->paint;
    const MkMap *normal_map = shader->samplers[MK_MAP_NORMAL].map;
    const Triple plain_normal = unit(surface->normal);
    Triple normal = plain_normal;
    if (normal_map)
        normal = mapped_normal(normal, surface, normal_map,
                               texel_of(shader, MK_MAP_NORMAL, surface).rgb, paint->normal_scale);
    const Triple texel = texel_of(shader, MK_MAP_METAL_ROUGH, surface).rgb;
    const Metal metal = {texel.z * paint->metalness, texel.y * paint->roughness,
                         mix(floats(1), texel_of(shader, MK_MAP_OCCLUSION, surface).rgb.x,
                             floats(paint->occlusion_strength))};
    const Point point = {surface->position,
                         reversed_where(surface->is_back, normal),
                         to_eye_from(canvas, surface->position),
                         color,
                         reversed_where(surface->is_back, plain_normal),
                         canvas->viewpoint->frame->shadows};
    const MkLook look = canvas->style->look;
    const float light = mk_style_exposure(canvas->style);
    return along(scale(look == MK_LOOK_TOON
                           ? toon(&point, &canvas->lights)
                           : metal_rough(&point, &metal, paint->is_matte, &canvas->lights, look),
                       floats(light * (1 - paint->glow))),
                 color, floats(paint->glow));
}

/* In each of these two, `texel` is the colour map's, and a selected part ignores it. */

INLINE Triple linear_color(const Shader *shader, const Surface *surface, Triple texel) {
    const MkPaint *paint = &shader->paint;
    Triple color = triple(paint->diffuse);
    if (paint->glow == 0 && shader->samplers[MK_MAP_COLOR].map)
        color = multiply(color, color_from_srgb(texel));
    if (paint->glow == 0 && shader->needs.color)
        color = multiply(color, surface->color.rgb);
    if (paint->shading == MK_SHADING_METAL_ROUGH)
        color = lit_surface(shader, surface, color);
    else if (shader->samplers[MK_MAP_OCCLUSION].map && shader->canvas->style->pass == MK_PASS_COLOR)
        color = multiply(color, color_from_srgb(texel_of(shader, MK_MAP_OCCLUSION, surface).rgb));
    Triple emission = triple(paint->emission);
    if (shader->samplers[MK_MAP_EMISSION].map)
        emission =
            multiply(emission, color_from_srgb(texel_of(shader, MK_MAP_EMISSION, surface).rgb));
    return color_to_srgb(add(color, emission));
}

INLINE Triple displayed_color(const Shader *shader, const Surface *surface, Triple texel) {
    const MkPaint *paint = &shader->paint;
    if (shader->needs.color)
        texel = multiply(texel, color_to_srgb(surface->color.rgb));
    const Triple emission =
        multiply(triple(paint->emission), shader->samplers[MK_MAP_EMISSION].map
                                              ? texel_of(shader, MK_MAP_EMISSION, surface).rgb
                                              : texel);
    if (paint->is_only_emissive)
        return emission;
    return add(emission, lit_color(shader, surface,
                                   paint->glow > 0 ? triple(paint->diffuse)
                                                   : multiply(triple(paint->diffuse), texel)));
}

#define OPAQUE ((Words)ints(255))

/* The id pass has the highest byte of a part's number in red. */
INLINE uint32_t id_color(const Call *call) {
    return __builtin_bswap32(call->number << 8 | 255);
}

/* Returns the value of a pass that has no colours. */
INLINE Words data_of(const Shader *shader, const Surface *surface) {
    if (shader->call->item->id == 0) /* scenery hides the figure, and counts as background */
        return (Words){0};
    switch (shader->canvas->style->pass) {
    case MK_PASS_ID: return (Words){0} + id_color(shader->call);
    case MK_PASS_DEPTH: return (Words)positive(-surface->position.z);
    default: break;
    }
    /* glTF turns the normal of a back face round, and the course's shading does not. */
    const Triple normal = shader->paint.shading == MK_SHADING_BLINN_PHONG
                              ? surface->normal
                              : reversed_where(surface->is_back, surface->normal);
    return pack(along(grey(floats(0.5F)), unit(normal), floats(0.5F)), OPAQUE);
}

/* Shades a material that is not plain. `shows` is cleared where the surface has a hole. */
static Words shade_finish(const Shader *shader, const Surface *surface, Mask *shows) {
    const Call *call = shader->call;
    const bool is_linear = shader->paint.shading != MK_SHADING_BLINN_PHONG;
    Rgba texel = texel_of(shader, MK_MAP_COLOR, surface);
    Floats alpha = floats(1);
    if (call->has_holes) {
        alpha =
            texel.alpha * texel_of(shader, MK_MAP_OPACITY, surface).alpha * shader->paint.opacity;
        alpha *= shader->needs.color ? surface->color.alpha : floats(1);
        *shows = alpha >= call->least_opacity;
        if (!bits_of(*shows))
            return (Words){0};
    }
    if (!mk_pass_has_colors(shader->canvas->style->pass))
        return data_of(shader, surface);
    if ((call->has_holes || is_linear) && shader->samplers[MK_MAP_COLOR].map &&
        shader->samplers[MK_MAP_COLOR].map->texture->has_alpha)
        texel.rgb = scale(texel.rgb, 1 / most(texel.alpha, floats(1e-6F)));
    return pack(is_linear ? linear_color(shader, surface, texel.rgb)
                          : displayed_color(shader, surface, texel.rgb),
                call->blends ? to_byte(alpha) : OPAQUE);
}

/* The results for a queue of fragments. */
typedef struct Shaded {
    uint32_t values[FRAGMENT_ROOM];
    int32_t shows[FRAGMENT_ROOM]; /* is set only for a call with holes; 0 in a hole */
} Shaded;

static void find_surfaces(const Shader *shader, const int32_t *places, const int32_t *ids,
                          size_t count, Surface *surfaces) {
    const Canvas *canvas = shader->canvas;
    const Call *call = shader->call;
    if (call->technique == MK_CAST_FACETS) {
        for (size_t i = 0; i < count; i++)
            find_facet_surface(canvas, call, points_at(canvas, load(places + i * LANES)),
                               &surfaces[i]);
        return;
    }
    if (call->technique == MK_CAST_ELLIPSOID) {
        for (size_t i = 0; i < count; i++)
            find_ellipsoid_surface(canvas, call, points_at(canvas, load(places + i * LANES)),
                                   shader->needs, &surfaces[i]);
        return;
    }
    Corners corners[VECTORS_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        find_corners(canvas, call, ids + i * LANES, &corners[i]);
    for (size_t i = 0; i < count; i++)
        find_mesh_surface(canvas, call, shader->transformed,
                          points_at(canvas, load(places + i * LANES)), &corners[i], shader->needs,
                          &surfaces[i]);
}

static void read_maps(const Shader *shader, Surface *surfaces, size_t count) {
    const bool has_colors = mk_pass_has_colors(shader->canvas->style->pass);
    for (MkMapRole role = 0; !shader->is_plain && role < MK_MAP_COUNT; role++)
        if (shader->samplers[role].map &&
            (has_colors || role == MK_MAP_COLOR || role == MK_MAP_OPACITY))
            read_map(&shader->samplers[role], role, surfaces, count);
}

static void shade_surfaces(const Shader *shader, const Surface *surfaces, size_t count,
                           uint32_t *values, int32_t *shows) {
    for (size_t i = 0; i < count; i++) {
        Mask mask = ints(-1);
        store(values + i * LANES,
              (Ints)(!shader->is_plain ? shade_finish(shader, &surfaces[i], &mask)
                     : !mk_pass_has_colors(shader->canvas->style->pass)
                         ? data_of(shader, &surfaces[i])
                         : pack(lit_color(shader, &surfaces[i], triple(shader->paint.diffuse)),
                                OPAQUE)));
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
        const size_t count = (size_t)mk_min_int((int)(fragments->count - first + LANES - 1) / LANES,
                                                VECTORS_AT_ONCE);
        find_surfaces(shader, fragments->places + first, fragments->ids + first, count, surfaces);
        read_maps(shader, surfaces, count);
        shade_surfaces(shader, surfaces, count, shaded->values + first, shaded->shows + first);
    }
}
