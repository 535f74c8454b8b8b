#include "jobs/sheet/fingerprint_v1.h"

#include "base/hash.h"

#include <string.h>

/* Structs are copied member by member into the layouts that they had, so they are free to change.
 * What must stay as it is are the functions of base/hash.h, the values of the enums that are used
 * here, mk_material_hash, and the hashes in MkMesh and MkTexture. */
_Static_assert(sizeof(MkVertex) == 32, "a mesh's hash changes with MkVertex, so compute the former "
                                       "one here, from positions, normals and uv");

uint64_t mk_fingerprint_v1_pose(uint64_t hash, const MkFigure *figure, const MkPoseTag *tag) {
    struct {
        char name[256], source[64];
        double seconds;
    } names = {.seconds = tag->seconds};
    memcpy(names.name, tag->name.text, strnlen(tag->name.text, sizeof names.name - 1));
    memcpy(names.source, tag->source, strnlen(tag->source, sizeof names.source - 1));
    const MkPosedScene *scene = mk_shot_scene(&figure->shot);
    hash = mk_hash_bytes(hash, &names, sizeof names);
    hash = mk_hash_bytes(hash, &figure->pose.time, sizeof(double));
    return mk_hash_bytes(hash, scene->world, scene->node_count * sizeof(mat4s));
}

/* `overrides` holds an actor's own materials for the part, or is NULL. */
static uint64_t hash_part_materials(const MkRig *rig, size_t part, const MkSubmesh *overrides) {
    if (!mk_part_uses_mesh_materials(rig, part)) {
        const MkMaterial material = overrides ? overrides->material : mk_part_material(rig, part);
        return mk_material_hash(0, &material);
    }
    const MkMesh *mesh = rig->parts[part].mesh;
    uint64_t hash = 0;
    for (size_t i = 0; i < mesh->submesh_count; i++)
        hash = mk_material_hash(hash, &(overrides ? overrides : mesh->submeshes)[i].material);
    return hash;
}

static uint64_t hash_trait(uint64_t hash, const MkTrait *trait) {
    if (trait->kind == MK_TRAIT_SWAY)
        return mk_hash_bytes(mk_hash_bytes(hash, &trait->sway.lean, sizeof(vec3s)),
                             &trait->sway.period, sizeof(double));
    if (trait->kind == MK_TRAIT_LEVEL)
        return mk_hash_bytes(hash, (const float[]){trait->level.from, trait->level.to},
                             2 * sizeof(float));
    const vec3s color = trait->light.color;
    return mk_hash_bytes(hash + trait->kind,
                         (const float[]){color.r, color.g, color.b, trait->light.range},
                         4 * sizeof(float));
}

static uint64_t hash_rig(const MkRig *rig) {
    uint64_t hash = 0;
    for (size_t i = 0; i < rig->part_count; i++)
        hash = mk_hash_mix(hash ^ rig->parts[i].mesh->hash) ^ hash_part_materials(rig, i, NULL);
    for (size_t i = 0; i < rig->feature_count; i++)
        hash = hash_trait(hash + rig->features[i].node, rig->features[i].trait);
    hash = mk_hash_bytes(hash + rig->blueprint.environment.has_ambient,
                         &rig->blueprint.environment.ambient, sizeof(vec3s));
    for (size_t i = 0; i < rig->joint_count; i++)
        hash =
            mk_hash_bytes(hash, rig->joint_keys.keys[i].name, strlen(rig->joint_keys.keys[i].name));
    return hash;
}

static uint64_t hash_actor(uint64_t hash, const MkActor *actor) {
    const MkRig *rig = actor->puppet->rig;
    hash = mk_hash_mix(hash ^ hash_rig(rig));
    for (size_t part = 0; actor->materials && part < rig->part_count; part++)
        hash = mk_hash_mix(hash ^ hash_part_materials(rig, part, actor->materials[part]));
    return mk_hash_bytes(hash, &actor->offset, sizeof(double));
}

/* The release hashed all the cameras as one array. This takes the steps of mk_hash_bytes for it,
 * a camera at a time. */
static uint64_t hash_cameras(uint64_t hash, const MkCamera *cameras, size_t count) {
    uint64_t words[7];
    for (const MkCamera *camera = cameras; camera < cameras + count; camera++) {
        const struct {
            vec3s eye, target, up;
            uint32_t projection;
            float fov, height, near, far;
        } former = {camera->eye, camera->target, camera->up,   camera->projection,
                    camera->fov, camera->height, camera->near, camera->far};
        _Static_assert(sizeof former == sizeof words, "a camera had seven words");
        memcpy(words, &former, sizeof words);
        for (size_t i = 0; i < MK_COUNT(words); i++)
            hash = mk_hash_mix(hash ^ words[i]);
    }
    return mk_hash_mix(hash ^ count * sizeof words);
}

uint64_t mk_fingerprint_v1_figure(uint64_t hash, const MkFigure *figure, uint64_t poses_hash) {
    uint64_t own = 0;
    if (!mk_figure_is_broken(figure)) {
        own = poses_hash;
        for (size_t i = 0; i < figure->shot.world->actor_count; i++)
            own = hash_actor(own, &figure->shot.world->actors[i]);
        own = hash_cameras(own, figure->cameras, figure->views);
    }
    return mk_hash_bytes(hash ^ own, figure->path_end, strlen(figure->path_end));
}

uint64_t mk_fingerprint_v1_settings(const MkPlan *plan) {
    const MkCellSettings *cells = plan->sources.cells;
    const MkStyle *style = &plan->style;
    const MkPhrase text = mk_phrase(
        "0.1.0 %dx%d %u %d %d %d %d %d %d %g %d %d %d %d %d %d %d %d", cells->size.width,
        cells->size.height, plan->passes, style->look, style->background.r, style->background.g,
        style->background.b, style->background.a, style->aa, style->light, style->spheres,
        style->cull, style->no_specular, style->no_zbuffer, style->wireframe,
        style->circle + 2 * style->finest, plan->has_rows, cells->random_camera ? cells->seed : -1);
    return mk_hash_bytes(0, text.text, strlen(text.text));
}
