/* Draws the ground for every back end, over what an image already holds. It has no edges and its
 * patterns are filtered exactly, so one sample for each pixel is enough. */
#pragma once

#include "image/resolve.h"
#include "render/cpu/daylight.h"

/* Holds what is the same for all of the ground's pixels. */
typedef struct Floor {
    const MkSurroundings *around;
    vec3s world_x, world_z; /* in eye space */

    /* The floor fades with the distance from the line that joins the figure's place of rest to what
     * the camera looks at. The line is in world x and z, from the eye. */
    vec2s start, span;
    float radius;
    float square; /* the side of the pattern's squares */
    vec2s phase;  /* where the eye is in the pattern, in squares */
    vec3s color;  /* as the display shows it */
    /* Against a dark background, a scene's own lights make pools of light on it. Against a light
     * one, that would leave it a dark disc. */
    bool is_lit;
    float focus; /* the depth of the camera's target */
} Floor;

/* Returns the largest of 1, 2 and 5 times a power of ten that is no more than a length. */
static double round_length(double length) {
    double power = 1;
    while (power > length)
        power /= 10;
    while (power * 10 <= length)
        power *= 10;
    return power * (length >= 5 * power ? 5 : length >= 2 * power ? 2 : 1);
}

static vec3s background_of(const MkStyle *style) {
    const MkColor color =
        style->background.a > 0 ? style->background : mk_style_of_look(style->look).background;
    return glms_vec3_divs(mk_vec3(color.r, color.g, color.b), 255);
}

static bool is_dark(vec3s color) {
    return glms_vec3_max(color) < 0.6F;
}

/* The floor is a shade away from the background, so that it shows on any. */
static vec3s floor_color(const MkStyle *style) {
    const vec3s color = background_of(style);
    if (is_dark(color))
        return glms_vec3_adds(glms_vec3_scale(color, 0.75F), 0.25F);
    return glms_vec3_mul(color, style->look == MK_LOOK_DAYLIGHT ? mk_vec3(0.975F, 0.92F, 0.85F)
                                                                : glms_vec3_broadcast(0.9F));
}

static Floor floor_of(const Canvas *canvas) {
    const MkFrame *frame = canvas->viewpoint->frame;
    const MkCamera *camera = &frame->camera;
    const MkSurroundings *around = frame->list->surroundings;
    const vec3s rest = glms_vec3_sub(mk_box_centre(around->bounds), camera->eye);
    const vec3s target = glms_vec3_sub(camera->target, camera->eye);
    const float focus = glms_vec3_norm(target);
    const float half_view =
        (canvas->is_perspective ? focus : 1) /
        fminf(canvas->viewpoint->projection.m00, canvas->viewpoint->projection.m11);
    const double square = round_length(around->size / 3);
    return (Floor){
        around,
        mk_column(&canvas->viewpoint->view, 0),
        mk_column(&canvas->viewpoint->view, 2),
        {{rest.x, rest.z}},
        {{target.x - rest.x, target.z - rest.z}},
        fmaxf(1.6F * glms_vec3_distance(around->bounds.min, around->bounds.max), 2.2F * half_view),
        (float)square,
        {{(float)fmod(camera->eye.x / square, 2), (float)fmod(camera->eye.z / square, 2)}},
        floor_color(canvas->style),
        canvas->lights.count > 0 && is_dark(background_of(canvas->style)),
        focus};
}

/* Where pixels' rays meet the ground. */
typedef struct Hit {
    Triple position;
    Triple steps[2]; /* to the next pixel's, along x and along y */
    Mask is_met;
} Hit;

INLINE Hit meet_ground(const Canvas *canvas, Points ray) {
    const vec4s plane = canvas->lights.ground;
    const Triple on_screen = {ray.x, ray.y, floats(0)};
    const Triple direction =
        canvas->is_perspective ? (Triple){ray.x, ray.y, floats(-1)} : triple(mk_vec3(0, 0, -1));
    const Floats descent = -dot(triple(glms_vec3(plane)), direction);
    const Floats over_descent = 1 / most(descent, floats(1e-4F * glms_vec3_norm(glms_vec3(plane))));
    const Floats depth =
        (canvas->is_perspective ? floats(plane.w) : along_axis(plane, on_screen)) * over_descent;
    Hit hit = {canvas->is_perspective ? scale(direction, depth)
                                      : along(on_screen, direction, depth),
               .is_met = descent > 0};
    for (int axis = 0; axis < 2; axis++)
        hit.steps[axis] =
            scale(along(triple(mk_axis_vector(axis)), direction, plane.raw[axis] * over_descent),
                  (canvas->is_perspective ? depth : floats(1)) * (1 / canvas->scale.raw[axis]));
    return hit;
}

/* Returns how opaque the floor is. `beneath` is for a floor that is seen edge on. */
INLINE Floats floor_cover(const Floor *floor, Triple position, Floats beneath) {
    const Floats x = dot(position, triple(floor->world_x)) - floor->start.x;
    const Floats z = dot(position, triple(floor->world_z)) - floor->start.y;
    const vec2s span = floor->span;
    const Floats share =
        saturated((x * span.x + z * span.y) * (1 / fmaxf(glms_vec2_norm2(span), 1e-30F)));
    const Triple offset =
        scale((Triple){x - share * span.x, beneath, z - share * span.y}, floats(1 / floor->radius));
    const Floats near = positive(1 - dot(offset, offset));
    return near * near * (3 - 2 * near) * near;
}

/* Returns how much of a span is covered by stripes of some width, which start at each whole number.
 */
INLINE Floats stripe_cover(Floats middle, Floats span, Floats width) {
    Floats covered[2];
    for (int i = 0; i < 2; i++) {
        const Floats end = middle + span * ((float)i - 0.5F);
        const Floats whole = to_floats(rounded_down(end));
        covered[i] = whole * width + least(end - whole, width);
    }
    /* One box leaves ripples where the stripes are almost too fine to see, so they fade out before
     * that. */
    return mix(saturated((covered[1] - covered[0]) / span), width, saturated(2.5F * span - 0.5F));
}

/* Returns the factor by which the pattern darkens the floor. */
static Floats floor_pattern(const Floor *floor, const Hit *hit) {
    const bool is_grid = floor->around->ground.style == MK_GROUND_GRID;
    const float period = is_grid ? 1 : 2;
    Floats stripes[2];
    for (int i = 0; i < 2; i++) {
        const Triple axis = triple(
            glms_vec3_divs(i == 0 ? floor->world_x : floor->world_z, floor->square * period));
        const Floats span = least(
            most(1.2F * (magnitude(dot(hit->steps[0], axis)) + magnitude(dot(hit->steps[1], axis))),
                 floats(1e-4F)),
            floats(1));
        const Floats middle =
            least(most(dot(hit->position, axis) + floor->phase.raw[i] / period, floats(-1e6F)),
                  floats(1e6F));
        stripes[i] = is_grid ? stripe_cover(middle + 0.0125F, span, floats(0.025F))
                             : stripe_cover(middle, span, floats(0.5F));
    }
    return is_grid ? 1 - 0.3F * (stripes[0] + stripes[1] - stripes[0] * stripes[1])
                   : 1.04F - 0.13F * (stripes[0] + stripes[1] - 2 * stripes[0] * stripes[1]);
}

/* Blends the four cells around each texel, which must be well inside the map. */
INLINE Columns read_cells(const MkFourFloats *cells, const MkShadowMap *map, Points texel) {
    const Points at = {texel.x * 0.5F - 0.25F, texel.y * 0.5F - 0.25F};
    const Ints left = rounded_down(at.x);
    const Ints top = rounded_down(at.y);
    const int width = (int)map->width / 2;
    uint32_t corners[LANES];
    store(corners, top * width + left);
    Columns square[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        square[i] = load_columns((Records){cells + i % 2 + (ptrdiff_t)(i / 2) * width,
                                           sizeof *cells, corners, .step = 1});
    const Floats across = at.x - to_floats(left);
    Columns result;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        result.of[i] = mix(mix(square[0].of[i], square[1].of[i], across),
                           mix(square[2].of[i], square[3].of[i], across), at.y - to_floats(top));
    return result;
}

static Floats shadow_on_ground(const MkShadows *shadows, const MkLightShadows *light,
                               const Hit *hit, vec3s up) {
    enum { MARGIN = 2 };
    Floats shadow = floats(0);
    for (size_t i = 0; i < light->count; i++) {
        const MkShadowMap *map = &light->maps[i];
        const Triple in_map = to_map_space(map, hit->position);
        const Floats weight = map_weight(map, hit->position, in_map);
        const Points texel = place_in_map(map, in_map).texel;
        const Mask wanted = hit->is_met & (weight > 0) & is_well_inside(map, texel, MARGIN);
        if (!bits_of(wanted))
            continue;
        const Columns cell = read_cells(shadows->cells + light->first_cells[i], map,
                                        (Points){choose(wanted, texel.x, floats(MARGIN)),
                                                 choose(wanted, texel.y, floats(MARGIN))});
        const Mask is_sharp = wanted & (cell.of[3] < 1) & (cell.of[0] > 0);
        const Floats sharp = bits_of(is_sharp)
                                 ? shadow_in_map(shadows, map, in_map, triple(up), is_sharp)
                                 : floats(0);
        shadow += choose(wanted,
                         weight * choose(is_sharp, mix(sharp, cell.of[0], cell.of[3]), cell.of[0]),
                         floats(0));
    }
    return saturated(shadow);
}

/* The light on the ground, with and without what stands on it. */
typedef struct GroundLight {
    Triple shaded, open;
} GroundLight;

static GroundLight light_on_ground(const Canvas *canvas, const Hit *hit) {
    const MkEyeLights *lights = &canvas->lights;
    const MkShadows *shadows = canvas->viewpoint->frame->shadows;
    const MkLook look = canvas->style->look;
    const Floats open =
        1 - (shadows ? shadow_on_ground(shadows, &shadows->contact, hit, lights->up) : floats(0));
    /* The blur's faint tail is cut off, so that it ends within a fitted view. */
    const Floats contact = positive(0.8F * (1 - open * open) - 0.035F);
    const Triple ambient = lights->count > 0          ? triple(lights->ambient)
                           : look == MK_LOOK_DAYLIGHT ? SKY_COLOR
                           : look == MK_LOOK_TOON
                               ? scale(TOON_SHADE, floats(1.4F))
                               : grey(floats(look == MK_LOOK_STUDIO ? 0.5F : 0.35F));
    GroundLight light = {scale(ambient, 1 - contact), ambient};
    /* The display brightens a dark shadow's soft edge, which would shrink it. This bends the edge
     * back. */
    const float darkest = sqrtf(fmaxf(lights->ambient.g, 0));
    const float bend =
        lights->count > 0 ? 1 - 2 * darkest / (darkest + sqrtf(darkest * darkest + 1)) : 0;
    for (size_t i = 0; i == 0 || i < lights->count; i++) {
        Triple to_light = triple(glms_vec3(lights->key));
        Triple incoming = lights->count > 0          ? light_at(lights, i, hit->position, &to_light)
                          : look == MK_LOOK_DAYLIGHT ? SUN_COLOR
                                                     : subtract(grey(floats(1)), ambient);
        if (lights->count > 0 || look == MK_LOOK_DAYLIGHT)
            incoming = scale(incoming, positive(dot(to_light, triple(lights->up))));
        const Floats shadow =
            shadows ? shadow_on_ground(shadows, &shadows->lights[i], hit, lights->up) : floats(0);
        light.open = add(light.open, incoming);
        light.shaded = along(light.shaded, incoming,
                             (1 - shadow) * (1 - shadow * bend) * (1 - 0.6F * contact));
    }
    return light;
}

/* Scales the linear light of a level that the display shows. Above sRGB's toe, that scales the
 * level plus 0.055 by a power of the factor. */
INLINE Floats dimmed(Floats level, Floats shaded, Floats open) {
    const Floats factor = choose(shaded < open, shaded / open, floats(1));
    return most((level + 0.055F) * (to_srgb(factor) + 0.055F) * (1 / 1.055F) - 0.055F,
                level * factor);
}

/* Returns the colour of the floor itself, before any shadow. */
INLINE Triple lit_floor(const Canvas *canvas, const Floor *floor, const Hit *hit, Triple light) {
    const Triple color =
        floor->is_lit
            ? color_to_srgb(scale(light, floats(0.55F * mk_style_exposure(canvas->style))))
            : triple(floor->color);
    return floor->around->ground.style == MK_GROUND_PLAIN ? color
                                                          : scale(color, floor_pattern(floor, hit));
}

/* `under` and the result have straight alpha. */
INLINE Rgba ground_over(const Canvas *canvas, const Floor *floor, Points ray, Rgba under) {
    const MkEyeLights *lights = &canvas->lights;
    const bool is_visible = floor->around->ground.is_visible;
    if (!canvas->is_perspective && lights->up.z < 0.01F) {
        /* An orthographic view along the ground shows it in section. */
        const Triple position = {ray.x, ray.y, floats(-floor->focus)};
        const Floats height = along_axis(lights->ground, position) * floor->around->size;
        const Floats cover =
            floor_cover(floor, position, 6 * height) * saturated(0.5F - height * canvas->scale.y);
        return (Rgba){mix_triples(under.rgb, triple(glms_vec3_scale(floor->color, 0.9F)),
                                  is_visible ? cover : floats(0)),
                      under.alpha};
    }
    const Hit hit = meet_ground(canvas, ray);
    if (!bits_of(hit.is_met))
        return under;
    GroundLight light = light_on_ground(canvas, &hit);
    const Floats cover =
        is_visible ? choose(hit.is_met, floor_cover(floor, hit.position, floats(0)), floats(0))
                   : floats(0);
    /* A shadow ends with the floor, unless it is meant to lie on what is behind that. */
    if (is_visible && !floor->around->backdrop.picture)
        light.shaded = mix_triples(light.open, light.shaded, saturated(5 * cover));
    Rgba over = under;
    if (bits_of(cover > 0)) {
        const Floats alpha = mix(under.alpha, floats(1), cover);
        over = (Rgba){mix_triples(under.rgb, lit_floor(canvas, floor, &hit, light.open),
                                  cover / most(alpha, floats(1e-6F))),
                      alpha};
    }
    const Triple weights = rgb(0.2126F, 0.7152F, 0.0722F);
    const Mask is_shaded = dot(light.shaded, weights) < dot(light.open, weights);
    if (!bits_of(is_shaded))
        return over;
    /* Where nothing is behind it, the shadow is black, and as opaque as would dim white alike. */
    const Floats alpha =
        mix(1 - dimmed(floats(1), dot(light.shaded, weights), dot(light.open, weights)), floats(1),
            over.alpha);
    const Triple dim = scale((Triple){dimmed(over.rgb.x, light.shaded.x, light.open.x),
                                      dimmed(over.rgb.y, light.shaded.y, light.open.y),
                                      dimmed(over.rgb.z, light.shaded.z, light.open.z)},
                             over.alpha / most(alpha, floats(1e-6F)));
    return (Rgba){{choose(is_shaded, dim.x, over.rgb.x), choose(is_shaded, dim.y, over.rgb.y),
                   choose(is_shaded, dim.z, over.rgb.z)},
                  choose(is_shaded, alpha, over.alpha)};
}

INLINE Rgba unpack(Words pixels) {
    const Floats to_level = floats(1.0F / 255);
    return (Rgba){
        scale((Triple){to_floats((Ints)(pixels & 255)), to_floats((Ints)(pixels >> 8 & 255)),
                       to_floats((Ints)(pixels >> 16 & 255))},
              to_level),
        to_floats((Ints)(pixels >> 24)) * to_level};
}

/* The style's `aa` must be 1. */
static void draw_ground(const Canvas *canvas, MkRect pixels, const MkSampleSink *sink) {
    const Floor floor = floor_of(canvas);
    const bool has_picture = floor.around->backdrop.picture != NULL;
    const MkRect area = canvas->area;
    uint32_t background;
    memcpy(&background, &canvas->style->background, sizeof background);
    for (int y = 0; y < area.height; y++) {
        const int row = pixels.y - sink->area.y + area.height - 1 - y;
        for (int x = 0; x < area.width; x += LANES) {
            const MkRect run = {pixels.x - sink->area.x + x, row, mk_min_int(LANES, area.width - x),
                                1};
            Words before = (Words){0} + background;
            for (int lane = 0; has_picture && lane < run.width; lane++) {
                const MkColor color = mk_image_color(sink->image, run.x + lane, row);
                before[lane] = color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 |
                               (uint32_t)color.a << 24;
            }
            const Rgba color =
                ground_over(canvas, &floor,
                            rays_through(canvas, (Points){to_floats(counting_from(area.x + x)),
                                                          floats((float)(area.y + y))}),
                            unpack(before));
            const Words after = pack(color.rgb, to_byte(color.alpha));
            if (bits_of((Ints)after != (Ints)before))
                mk_this_kernel(mk_image_resolve)(sink->image, run, (const uint8_t *)&after, 1,
                                                 false);
        }
    }
}
