#include "render/lighting.h"

#include "base/elementary_floats.h"

/* A script can ask for more ambient light, but a model cannot, and its lights were usually set up
 * under a sky that the file does not hold. */
static const float SCRIPT_AMBIENT = 0.03F;
static const float MODEL_AMBIENT = 0.2F;

MkCone mk_cone(vec3s axis, float inner_angle, float outer_angle) {
    const float scale = 1 / fmaxf(mk_cosf(inner_angle) - mk_cosf(outer_angle), 1e-3F);
    return (MkCone){mk_with_length(axis, scale), -mk_cosf(outer_angle) * scale};
}

float mk_light_strength_at(const MkLight *light, vec3s point) {
    float strength = glms_vec3_max(light->color);
    if (light->position.w == 0)
        return strength;
    const vec3s ray = glms_vec3_sub(point, glms_vec3(light->position));
    const float squared = fmaxf(glms_vec3_norm2(ray), 1e-12F);
    if (light->range > 0) {
        const float spent = squared / (light->range * light->range);
        strength *= fmaxf(1 - spent * spent, 0);
    }
    if (!glms_vec3_eq(light->cone.axis, 0)) {
        const float inside =
            glm_clamp_zo(glms_vec3_dot(light->cone.axis, mk_normalize(ray)) + light->cone.offset);
        strength *= inside * inside;
    }
    return strength / squared;
}

void mk_lighting_add(MkLighting *lighting, MkLight light) {
    if (lighting->count < MK_MAX_LIGHTS) {
        lighting->lights[lighting->count++] = light;
        return;
    }
    for (size_t i = MK_MAX_LIGHTS; !light.model && i-- > 0;) {
        if (lighting->lights[i].model) {
            lighting->lights[i] = light;
            return;
        }
    }
}

vec3s mk_lighting_color(const MkLighting *lighting, size_t index) {
    const MkLight *light = &lighting->lights[index];
    float own = 0;
    float all = 0;
    for (size_t i = 0; light->model && i < lighting->count; i++) {
        const MkLight *other = &lighting->lights[i];
        const float strength = other->model ? mk_light_strength_at(other, light->subject) : 0;
        own += other->model == light->model ? strength : 0;
        all += strength;
    }
    /* Lights that give less than full exposure between them have no need to be dimmed. */
    const float allowed = fmaxf(own, 1);
    return all > allowed ? glms_vec3_scale(light->color, allowed / all) : light->color;
}

vec3s mk_lighting_ambient(const MkLighting *lighting) {
    bool has_script_light = false;
    for (size_t i = 0; i < lighting->count; i++)
        has_script_light |= !lighting->lights[i].model;
    return MK_VALUE_OR(lighting->ambient,
                       glms_vec3_broadcast(has_script_light ? SCRIPT_AMBIENT : MODEL_AMBIENT));
}
