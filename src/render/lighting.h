/* The lights of a draw list, and how much of each reaches a point. */
#pragma once

#include "base/limits.h"
#include "base/maths.h"
#include "base/memory.h"

/* A spot's light is full within the inner angle of its axis, and gone at the outer one. Between
 * them it is the square of dot(axis, direction) + offset, so the axis is scaled to suit. */
typedef struct MkCone {
    vec3s axis; /* zero if the light shines all round */
    float offset;
} MkCone;

typedef struct MkLight {
    vec4s position; /* a position; or, if w is 0, the direction towards the light */
    vec3s color;
    float range;                 /* the distance at which it fades to nothing, or 0 for no end */
    const struct MkLevel *level; /* the level of detail that it belongs to, or NULL */

    /* The rest are zero for a script's light. A model's lamp falls off with the square of the
     * distance, and `color` is what it gives at a distance of 1. */
    uint32_t model; /* is shared by the lights of one instance of a model, and by no others */
    vec3s subject;  /* the middle of that instance */
    MkCone cone;
} MkLight;

typedef struct MkLighting {
    MkLight lights[MK_MAX_LIGHTS]; /* if there are any, they replace the look's */
    size_t count;
    MK_OPTIONAL(vec3s) ambient;
} MkLighting;

/* The angles are in radians, and the axis may have any length. */
MkCone mk_cone(vec3s axis, float inner_angle, float outer_angle);

/* Returns the greatest channel of what a model's light gives to a surface that faces it from this
 * point. It matches shaders/lights.glsl. */
float mk_light_strength_at(const MkLight *light, vec3s point);

/* If there is no room, a model's light is left out, and a script's takes the place of a model's. */
void mk_lighting_add(MkLighting *lighting, MkLight light);

/* Returns the colour to draw a light with. Each model's lights are exposed to suit that model
 * alone, so they are dimmed in proportion as other models' lights reach it too. */
vec3s mk_lighting_color(const MkLighting *lighting, size_t index);

/* Returns what reaches every surface beside the lights. */
vec3s mk_lighting_ambient(const MkLighting *lighting);
