#include "scene/posed_scene.h"

#include "base/elementary.h"

/* Gusts travel with the wind, so that neighbours sway a little out of phase. This is the lag, in
 * radians per unit of distance. */
static const float GUST_LAG = 0.7F;

bool mk_posed_scene_reserve(MkPosedScene *scene, MkSceneCapacity capacity, MkDiag *diag) {
    *scene = (MkPosedScene){.list.items = mk_alloc(capacity.items, sizeof(MkDrawItem), diag)};
    scene->world = scene->list.items ? mk_alloc(capacity.nodes, sizeof *scene->world, diag) : NULL;
    scene->actors = scene->world ? mk_alloc(capacity.actors, sizeof *scene->actors, diag) : NULL;
    scene->features =
        scene->actors ? mk_alloc(capacity.features, sizeof *scene->features, diag) : NULL;
    return scene->features && mk_skinning_reserve(&scene->skinning, capacity.deformed, diag);
}

void mk_posed_scene_clear(MkPosedScene *scene) {
    scene->actor_count = scene->node_count = scene->feature_count = 0;
    scene->list.count = scene->list.lighting.count = 0;
    scene->skinning.mesh_count = scene->skinning.vertex_count = 0;
}

void mk_posed_scene_free(MkPosedScene *scene) {
    mk_skinning_free(&scene->skinning);
    free(scene->actors);
    free(scene->features);
    free(scene->list.items);
    free(scene->world);
    *scene = (MkPosedScene){0};
}

/* Heights are measured in the node's own units, so that a larger copy bends to the same shape. */
static MkBend bend_of(const MkTrait *trait, const mat4s *world, const MkPose *pose, vec3s shift) {
    const vec3s origin = mk_column(world, 3);
    const vec3s lean = mk_quat_rotatev(pose->orientation, trait->sway.lean);
    const vec3s up = mk_quat_rotatev(pose->orientation, mk_vec3(0, 1, 0));
    const double wave = mk_sin(2 * M_PI * fmod(pose->time / trait->sway.period, 1) -
                               GUST_LAG * glms_vec3_dot(origin, mk_normalize(lean)));
    const double unit = mk_distortion(world).max_stretch / sqrt(3);
    return (MkBend){glms_vec3_scale(lean, unit > 0 ? (float)(wave / unit) : 0), up,
                    glms_vec3_dot(origin, up), shift};
}

vec3s mk_posed_position(const MkPosedActor *actor, uint32_t node, MkInheritedFeatures inherited) {
    const vec3s unswayed = mk_column(&actor->world[node], 3);
    if (inherited.sway == MK_NONE)
        return unswayed;
    const MkBend *bend = &actor->features[inherited.sway].bend;
    return glms_vec3_add(unswayed, glms_vec3_add(bend->shift, mk_bend_offset(bend, unswayed)));
}

const MkLevel *mk_posed_level(const MkPosedActor *actor, MkInheritedFeatures inherited) {
    return inherited.level == MK_NONE ? NULL : &actor->features[inherited.level].level;
}

/* A lamp grows with the whole of its model, so that a larger copy is lit alike. Scaling within the
 * model has no effect on it, as glTF specifies. */
static MkLight model_light_of(const MkPosedScene *scene, const MkPosedActor *actor,
                              const MkFeature *feature, vec3s position) {
    const MkTrait *trait = feature->trait;
    uint32_t root = feature->node;
    for (uint32_t i = 0; i < trait->light.depth; i++)
        root = actor->rig->nodes[root].parent;
    const mat4s *whole = &actor->world[root];
    const vec3s backwards = mk_column(&actor->world[feature->node], 2);
    MkLight light = {.position = glms_vec4(backwards, 0),
                     .color = trait->light.color,
                     .level = mk_posed_level(actor, feature->inherited),
                     .model = (uint32_t)(whole - scene->world) + 1,
                     .subject = mk_transform_point(whole, trait->light.subject)};
    if (trait->light.kind == MK_LIGHT_DIRECTIONAL)
        return light;
    const float size = mk_longest_axis(whole);
    light.position = glms_vec4(position, 1);
    light.color = glms_vec3_scale(light.color, size * size);
    light.range = trait->light.range * size;
    if (trait->light.kind == MK_LIGHT_SPOT)
        light.cone = mk_cone(glms_vec3_negate(backwards), trait->light.inner_angle,
                             trait->light.outer_angle);
    return light;
}

static void place_features(MkPosedScene *scene, const MkPosedActor *actor, const MkPose *pose) {
    MkLighting *lighting = &scene->list.lighting;
    for (size_t i = 0; i < actor->rig->feature_count; i++) {
        const MkFeature *feature = &actor->rig->features[i];
        const MkTrait *trait = feature->trait;
        const mat4s *world = &actor->world[feature->node];
        const vec3s unswayed = mk_column(world, 3);
        const MkLevel *level = mk_posed_level(actor, feature->inherited);
        MkPlacedFeature *placed = &actor->features[i];
        if (trait->kind == MK_TRAIT_LEVEL) {
            placed->level = (MkLevel){unswayed, feature->reach * mk_longest_axis(world),
                                      trait->level.from, trait->level.to, level};
            continue;
        }
        const vec3s swayed = mk_posed_position(actor, feature->node, feature->inherited);
        if (trait->kind == MK_TRAIT_SWAY)
            placed->bend = bend_of(trait, world, pose, glms_vec3_sub(swayed, unswayed));
        else if (trait->kind == MK_TRAIT_MODEL_LIGHT)
            mk_lighting_add(lighting, model_light_of(scene, actor, feature, swayed));
        else
            mk_lighting_add(
                lighting,
                (MkLight){trait->kind == MK_TRAIT_LAMP ? glms_vec4(swayed, 1) : world->col[1],
                          trait->light.color, trait->light.range, .level = level});
    }
}

/* A sphere moves as a whole, so that it can still be ray-cast. */
static void apply_bend(MkDrawItem *item, const MkBend *bend) {
    vec3s origin = glms_vec3_add(mk_column(&item->model, 3), bend->shift);
    if (item->mesh->is_sphere)
        origin = glms_vec3_add(origin, mk_bend_offset(bend, origin));
    else
        item->bend = bend;
    item->model.col[3] = glms_vec4(origin, 1);
}

static void pose_part(const MkPosedActor *actor, uint32_t index, const MkPose *pose,
                      MkSkinning *skinning, const MkActorIdentity *identity) {
    const MkRig *rig = actor->rig;
    const MkPart *part = &rig->parts[index];
    const MkSubmesh *override = identity->materials ? identity->materials[index] : NULL;
    MkDrawItem *item = &actor->items[index];
    *item = (MkDrawItem){.model = actor->world[part->node],
                         .mesh = part->mesh,
                         .material = override ? override->material : mk_part_material(rig, index),
                         .id = identity->first_id + index + 1,
                         .facing = part->mesh->is_billboard ? MK_FACING_UPRIGHT : MK_FACING_FIXED,
                         .level = mk_posed_level(actor, part->inherited)};
    if (mk_part_uses_mesh_materials(rig, index))
        item->submeshes = override ? override : part->mesh->submeshes;
    if (part->is_hidden) {
        item->is_hidden = true;
        item->model = mk_mat4_mul(item->model, mk_scaling(glms_vec3_zero()));
        return;
    }
    if (mk_part_deforms(part))
        mk_skinning_deform(skinning, rig, part, pose, actor->world, item);
    if (part->inherited.sway != MK_NONE)
        apply_bend(item, &actor->features[part->inherited.sway].bend);
}

void mk_posed_scene_add(MkPosedScene *scene, const MkRig *rig, const MkPose *pose,
                        MkActorIdentity identity) {
    MkPosedActor *actor = &scene->actors[scene->actor_count++];
    *actor = (MkPosedActor){rig, identity.name, scene->world + scene->node_count,
                            scene->list.items + scene->list.count,
                            scene->features + scene->feature_count};
    scene->node_count += rig->node_count;
    scene->list.count += rig->part_count;
    scene->feature_count += rig->feature_count;

    mk_rig_place(rig, pose, actor->world);
    place_features(scene, actor, pose);
    for (uint32_t part = 0; part < rig->part_count; part++)
        pose_part(actor, part, pose, &scene->skinning, &identity);
}

bool mk_posed_scene_init(MkPosedScene *scene, const MkRig *rig, MkDiag *diag) {
    MkPose rest = {0};
    const bool ok = mk_posed_scene_reserve(scene,
                                           (MkSceneCapacity){1, rig->node_count, rig->part_count,
                                                             rig->feature_count, rig->deformed},
                                           diag) &&
                    mk_pose_init(&rest, rig, diag);
    if (ok)
        mk_posed_scene_set(scene, rig, &rest);
    mk_pose_free(&rest);
    return ok;
}

void mk_posed_scene_set(MkPosedScene *scene, const MkRig *rig, const MkPose *pose) {
    mk_posed_scene_clear(scene);
    mk_posed_scene_add(scene, rig, pose, (MkActorIdentity){0});
}
