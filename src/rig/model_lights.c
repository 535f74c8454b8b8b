#include "rig/model_lights.h"

#include "render/lighting.h"

#include <stdlib.h>

/* Exporters disagree about units by factors of thousands, so the light is metered at about this
 * many points of the model's surface, at rest. */
enum { SAMPLE_COUNT = 512 };

/* The reading is the light that this fraction of the lit area does not exceed. */
static const double METERED_FRACTION = 0.9;

/* A reading outside this range is brought to its nearer end. At 1, white shows as white. */
static const double LEAST_READING = 0.4;
static const double GREATEST_READING = 1.1;

typedef struct Sample {
    vec3s point;
    double area, strength;
} Sample;

typedef struct Candidate {
    uint32_t node;
    MkLight light; /* in the model's space */
    double total;  /* of the light that it gives the samples */
} Candidate;

typedef struct Place {
    mat4s matrix; /* to the model's space */
    uint32_t depth;
} Place;

typedef struct Meter {
    const MkModel *model;
    Place *places; /* for each node */
    MK_ARRAY(Sample) samples;
    MK_ARRAY(Candidate) candidates;
} Meter;

static bool shines(const MkModelLight *light) {
    return light && light->intensity > 0 && glms_vec3_max(light->color) > 0;
}

/* A white surface that faces E lux has a radiance of E / pi. */
static vec3s color_of(const MkModelLight *light, double exposure) {
    return glms_vec3_scale(glms_vec3_clamp(light->color, 0, 1),
                           (float)(light->intensity * exposure / M_PI));
}

static void add_candidate(Meter *meter, uint32_t node) {
    const MkModelLight *source = meter->model->nodes.items[node].light;
    const mat4s *matrix = &meter->places[node].matrix;
    MkLight light = {.position = matrix->col[source->kind == MK_LIGHT_DIRECTIONAL ? 2 : 3],
                     .color = color_of(source, 1),
                     .range = source->range};
    if (source->kind == MK_LIGHT_SPOT)
        light.cone = mk_cone(glms_vec3_negate(mk_column(matrix, 2)), source->inner_angle,
                             source->outer_angle);
    mk_array_push(&meter->candidates, (Candidate){.node = node, .light = light});
}

/* Returns the number of nodes that have meshes. */
static size_t place_nodes(Meter *meter) {
    size_t mesh_count = 0;
    for (uint32_t i = 0; i < meter->model->nodes.count; i++) {
        const MkModelNode *node = &meter->model->nodes.items[i];
        const Place above = node->parent == MK_NONE ? (Place){glms_mat4_identity(), 0}
                                                    : meter->places[node->parent];
        const mat4s local = mk_mat4_mul(node->transform, mk_scaling(node->scale));
        meter->places[i] = (Place){mk_mat4_mul(above.matrix, local), above.depth + 1};
        mesh_count += node->mesh != NULL;
        if (shines(node->light))
            add_candidate(meter, i);
    }
    return mesh_count;
}

/* At rest, a skin lies about where any one of its bones would put it. */
static mat4s matrix_of_mesh(const Meter *meter, uint32_t index) {
    const MkModelNode *node = &meter->model->nodes.items[index];
    const MkDeformer *deformer = node->mesh->deformer;
    if (!node->skin || !deformer || deformer->bones.count == 0)
        return meter->places[index].matrix;
    const MkSkinJoint *joint = &node->skin->joints[deformer->bones.items[0]];
    return mk_mat4_mul(meter->places[joint->node].matrix, joint->inverse_bind);
}

static void sample_mesh(Meter *meter, uint32_t node, size_t count) {
    const MkMesh *mesh = meter->model->nodes.items[node].mesh;
    const mat4s matrix = matrix_of_mesh(meter, node);
    const size_t triangles = mesh->index_count / 3;
    for (size_t i = 0; triangles > 0 && i < count; i++) {
        const uint32_t *indices = &mesh->indices[3 * (i * triangles / count)];
        vec3s corners[3];
        for (int j = 0; j < 3; j++)
            corners[j] = mk_transform_point(&matrix, mesh->vertices[indices[j]].position);
        const vec3s first = glms_vec3_sub(corners[1], corners[0]);
        const vec3s second = glms_vec3_sub(corners[2], corners[1]);
        /* Multiples of two irrational numbers spread the points evenly over a large triangle. */
        const float along = sqrtf((float)fmod(0.5 + (double)i * M_SQRT2, 1));
        const float across = along * (float)fmod(0.5 + (double)i * M_E, 1);
        const double area = glms_vec3_norm(glms_vec3_cross(first, second)) / 2;
        if (area > 0 && isfinite(area))
            mk_array_push(&meter->samples,
                          (Sample){mk_along(mk_along(corners[0], first, along), second, across),
                                   .area = area * (double)triangles / (double)count});
    }
}

static void sample_model(Meter *meter, size_t mesh_count) {
    const size_t step = 1 + mesh_count / SAMPLE_COUNT;
    size_t seen = 0;
    for (uint32_t node = 0; node < meter->model->nodes.count; node++)
        if (meter->model->nodes.items[node].mesh && seen++ % step == 0)
            sample_mesh(meter, node, 1 + SAMPLE_COUNT / mesh_count);
    /* A file of lights alone is taken to light a unit cube at its origin. */
    const MkBox cube = {glms_vec3_broadcast(-0.5F), glms_vec3_broadcast(0.5F)};
    const bool is_empty = meter->samples.count == 0;
    for (int corner = 0; is_empty && corner < 8; corner++)
        mk_array_push(&meter->samples, (Sample){mk_box_corner(cube, corner), .area = 1});
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    return a->total != b->total ? (a->total > b->total ? -1 : 1)
                                : (a->node > b->node) - (a->node < b->node);
}

static void keep_strongest(Meter *meter, MkDiag *diag) {
    Candidate *candidates = meter->candidates.items;
    const size_t count = meter->candidates.count;
    if (count <= MK_MAX_LIGHTS)
        return;
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        for (size_t i = 0; i < meter->samples.count; i++) {
            const Sample *sample = &meter->samples.items[i];
            candidate->total +=
                sample->area * fmax(mk_light_strength_at(&candidate->light, sample->point), 0);
        }
    }
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    meter->candidates.count = MK_MAX_LIGHTS;
    mk_note(diag, "lights-left-out", MK_IN_FILE(meter->model->path),
            "of its %zu lights, only the %d that give it the most light shine" MK_CURE
            "to choose for yourself, export it with fewer",
            count, MK_MAX_LIGHTS);
}

static int compare_samples(const void *left, const void *right) {
    const Sample *a = left;
    const Sample *b = right;
    return a->strength != b->strength ? (a->strength > b->strength ? 1 : -1)
                                      : (a->area > b->area) - (a->area < b->area);
}

/* Returns 0 if no sample is lit. */
static double take_reading(Meter *meter) {
    Sample *samples = meter->samples.items;
    const size_t count = meter->samples.count;
    double lit_area = 0;
    for (Sample *sample = samples; sample < samples + count; sample++) {
        sample->strength = 0;
        for (size_t i = 0; i < meter->candidates.count; i++)
            sample->strength +=
                fmax(mk_light_strength_at(&meter->candidates.items[i].light, sample->point), 0);
        lit_area += sample->strength > 0 ? sample->area : 0;
    }
    qsort(samples, count, sizeof *samples, compare_samples);
    size_t metered = count - 1;
    double brighter_area = (1 - METERED_FRACTION) * lit_area;
    while (metered > 0 && brighter_area > samples[metered].area)
        brighter_area -= samples[metered--].area;
    return samples[metered].strength;
}

static double choose_exposure(Meter *meter) {
    double reading = take_reading(meter);
    /* Lights that miss the model at rest may reach it in a clip. */
    if (reading == 0) {
        for (size_t i = 0; i < meter->candidates.count; i++) {
            meter->candidates.items[i].light.cone = (MkCone){0};
            meter->candidates.items[i].light.range = 0;
        }
        reading = take_reading(meter);
    }
    return reading > 0 ? mk_clamp(reading, LEAST_READING, GREATEST_READING) / reading : 1;
}

static vec3s middle_of(const Meter *meter) {
    MkBox box = {meter->samples.items[0].point, meter->samples.items[0].point};
    for (size_t i = 1; i < meter->samples.count; i++)
        box = (MkBox){glms_vec3_minv(box.min, meter->samples.items[i].point),
                      glms_vec3_maxv(box.max, meter->samples.items[i].point)};
    return mk_box_centre(box);
}

static void add_traits(Meter *meter, MkBlueprint *blueprint, uint32_t first_node) {
    const double exposure = choose_exposure(meter);
    const vec3s subject = middle_of(meter);
    for (size_t i = 0; i < meter->candidates.count; i++) {
        const uint32_t node = meter->candidates.items[i].node;
        const MkModelLight *source = meter->model->nodes.items[node].light;
        blueprint->nodes.items[first_node + node].trait = (uint32_t)blueprint->traits.count;
        mk_array_push(&blueprint->traits,
                      (MkTrait){MK_TRAIT_MODEL_LIGHT,
                                .light = {color_of(source, exposure), fmaxf(source->range, 0),
                                          source->kind, source->inner_angle, source->outer_angle,
                                          meter->places[node].depth, subject}});
    }
}

bool mk_blueprint_add_model_lights(MkBlueprint *blueprint, const MkInclusion *inclusion,
                                   MkDiag *diag) {
    const MkModel *model = inclusion->model;
    bool has_lights = false;
    for (size_t i = 0; i < model->nodes.count; i++)
        has_lights |= shines(model->nodes.items[i].light);
    if (!has_lights)
        return true;
    Meter meter = {.model = model, .places = mk_alloc(model->nodes.count, sizeof(Place), diag)};
    if (!meter.places)
        return false;
    sample_model(&meter, place_nodes(&meter));
    const bool ok = mk_array_check(&meter.samples, diag) && mk_array_check(&meter.candidates, diag);
    if (ok) {
        keep_strongest(&meter, diag);
        add_traits(&meter, blueprint, inclusion->first_node);
    }
    free(meter.places);
    mk_array_free(&meter.samples);
    mk_array_free(&meter.candidates);
    return ok && mk_blueprint_check(blueprint, diag);
}
