#include "rig/model_parts.h"

#include "base/decimal.h"
#include "base/hash.h"
#include "base/hash_index.h"

#include <string.h>

static bool list_instances(MkRig *rig, MkDiag *diag) {
    const MkBlueprint *blueprint = &rig->blueprint;
    const MkInclusion **by_root =
        mk_alloc(blueprint->nodes.count, sizeof(const MkInclusion *), diag);
    if (!by_root)
        return false;
    for (size_t i = 0; i < blueprint->inclusions.count; i++)
        by_root[blueprint->inclusions.items[i].root] = &blueprint->inclusions.items[i];
    for (uint32_t node = 0; node < rig->node_count; node++)
        if (by_root[rig->nodes[node].definition])
            mk_array_push(&rig->instances,
                          (MkModelInstance){by_root[rig->nodes[node].definition], node});
    free(by_root);
    return mk_array_check(&rig->instances, diag);
}

uint32_t mk_instance_part(const MkRig *rig, const MkModelInstance *instance, uint32_t model_node) {
    const uint32_t node = mk_instance_node(rig, instance, model_node);
    return rig->nodes[mk_rig_definition(rig, node)->kind == MK_NODE_JOINT ? node + 1 : node].slot;
}

void mk_deformed_size_add(MkDeformedSize *total, MkDeformedSize more) {
    total->parts += more.parts;
    total->vertices += more.vertices;
    total->max_bones = more.max_bones > total->max_bones ? more.max_bones : total->max_bones;
    total->max_targets =
        more.max_targets > total->max_targets ? more.max_targets : total->max_targets;
}

/* A click on a skin selects the joint that weighs most there, and never the part's own. */
static void add_bones(MkRig *rig, const MkModelInstance *instance, const MkSkin *skin,
                      MkPart *part) {
    const MkDeformer *deformer = part->mesh->deformer;
    part->first_bone = (uint32_t)rig->bones.count;
    part->toggles = MK_NONE;
    for (size_t i = 0; i < deformer->bones.count; i++) {
        const MkSkinJoint *joint = &skin->joints[deformer->bones.items[i]];
        mk_array_push(&rig->bones,
                      (MkBone){&joint->inverse_bind, mk_instance_node(rig, instance, joint->node)});
    }
    for (size_t i = 0; !rig->bones.failed && i < part->mesh->vertex_count; i++) {
        const uint32_t heaviest = deformer->heaviest_bones.items[i];
        if (heaviest == MK_NO_BONE)
            continue;
        MkJoint *joint =
            &rig->joints[rig->nodes[rig->bones.items[part->first_bone + heaviest].node].slot];
        joint->has_parts = joint->is_pickable = true;
    }
}

static bool add_part(MkRig *rig, const MkModelInstance *instance, uint32_t model_node,
                     MkDiag *diag) {
    const MkModelNode *source = &instance->inclusion->model->nodes.items[model_node];
    const uint32_t index = mk_instance_part(rig, instance, model_node);
    const MkDeformer *deformer = source->mesh->deformer;
    MkPart *part = &rig->parts[index];
    part->mesh = source->mesh;
    part->first_morph = (uint32_t)rig->morphs.count;
    const size_t bones = source->skin && deformer ? deformer->bones.count : 0;
    const size_t targets = mk_morph_target_count(source->mesh);
    if (bones + targets > 0)
        mk_deformed_size_add(&rig->deformed,
                             (MkDeformedSize){1, source->mesh->vertex_count, bones, targets});
    if (rig->deformed.vertices > MK_MAX_DEFORMED_VERTICES ||
        rig->morphs.count + targets > MK_MAX_MORPH_TARGETS)
        return mk_fail(diag, "model-too-large", mk_rig_node_where(rig, part->node),
                       "with '%s' there are more than %d skinned or morphed vertices, or %d morph "
                       "targets, counting each instance" MK_CURE
                       "use fewer copies, or simpler meshes",
                       source->name, MK_MAX_DEFORMED_VERTICES, MK_MAX_MORPH_TARGETS);
    if (bones > 0)
        add_bones(rig, instance, source->skin, part);
    for (size_t i = 0; i < targets; i++)
        mk_array_push(&rig->morphs, (MkMorph){.part = index});
    return mk_array_check(&rig->bones, diag) && mk_array_check(&rig->morphs, diag);
}

static void add_morph_dof(MkRig *rig, size_t index) {
    MkMorph *morph = &rig->morphs.items[index];
    const float *weights = mk_part_model_node(rig, morph->part)->weights;
    const double rest =
        weights ? mk_shortest_decimal(weights[index - rig->parts[morph->part].first_morph]) : 0;
    morph->dof = (uint32_t)rig->dof_count++;
    rig->dofs[morph->dof] = (MkDof){.name = rig->morph_keys.keys[index].name,
                                    .range = {fmin(rest, 0), rest, fmax(rest, 1)},
                                    .kind = MK_DOF_WEIGHT,
                                    .joint = MK_NONE,
                                    .value = (uint32_t)rig->value_count++,
                                    .is_unlimited = true};
}

/* The weights are in the order of the sorted keys, so that those of one name form a span. */
static bool add_morph_dofs(MkRig *rig, MkDiag *diag) {
    MkKeys *keys = &rig->morph_keys;
    MkDof *dofs = reallocarray(rig->dofs, rig->dof_count + rig->morphs.count + 1, sizeof *dofs);
    if (!dofs)
        return mk_fail_memory(diag);
    rig->dofs = dofs;
    if (!mk_keys_init(keys, rig->morphs.count, diag))
        return false;
    for (size_t i = 0; i < keys->count; i++) {
        const MkPart *part = &rig->parts[rig->morphs.items[i].part];
        keys->keys[i].name = part->mesh->deformer->targets.items[i - part->first_morph].name;
    }
    mk_keys_number(keys);
    for (size_t start = 0, end = 0; start < keys->count; start = end) {
        while (end < keys->count && strcmp(keys->sorted[end]->name, keys->sorted[start]->name) == 0)
            end++;
        const MkDofSpan namesakes = {(uint32_t)rig->dof_count, (uint32_t)(end - start)};
        for (size_t i = start; i < end; i++) {
            const size_t morph = (size_t)(keys->sorted[i] - keys->keys);
            rig->morphs.items[morph].namesakes = namesakes;
            add_morph_dof(rig, morph);
        }
    }
    return true;
}

/* A model's clips are listed once, however often it is included. */
static bool list_clips(MkRig *rig, MkDiag *diag) {
    MkHashIndex seen = {0};
    for (size_t i = 0; i < rig->instances.count; i++) {
        const MkModel *model = rig->instances.items[i].inclusion->model;
        if (mk_hash_index_add(&seen, mk_hash_mix((uintptr_t)model), i))
            for (size_t j = 0; j < model->animations.count; j++)
                mk_array_push(&rig->clips, (MkOwnClip){model, &model->animations.items[j]});
    }
    const bool ok = mk_array_check(&seen, diag) && mk_array_check(&rig->clips, diag) &&
                    mk_keys_init(&rig->clip_keys, rig->clips.count, diag);
    mk_hash_index_free(&seen);
    for (size_t i = 0; ok && i < rig->clips.count; i++)
        rig->clip_keys.keys[i].name = rig->clips.items[i].animation->name;
    if (ok)
        mk_keys_number(&rig->clip_keys);
    return ok;
}

static bool name_cameras(MkRig *rig, MkDiag *diag) {
    if (!mk_array_check(&rig->cameras, diag) ||
        !mk_keys_init(&rig->camera_keys, rig->cameras.count, diag))
        return false;
    for (size_t i = 0; i < rig->cameras.count; i++)
        rig->camera_keys.keys[i].name = rig->cameras.items[i].camera->name;
    mk_keys_number(&rig->camera_keys);
    return true;
}

bool mk_rig_list_model_parts(MkRig *rig, MkDiag *diag) {
    if (rig->blueprint.inclusions.count == 0)
        return true;
    bool ok = list_instances(rig, diag);
    for (size_t i = 0; ok && i < rig->instances.count; i++) {
        const MkModelInstance *instance = &rig->instances.items[i];
        const MkModel *model = instance->inclusion->model;
        for (uint32_t node = 0; ok && node < model->nodes.count; node++) {
            const MkModelNode *source = &model->nodes.items[node];
            if (source->camera)
                mk_array_push(&rig->cameras,
                              (MkOwnCamera){source->camera, mk_instance_node(rig, instance, node)});
            ok = !source->mesh || add_part(rig, instance, node, diag);
        }
    }
    return ok && add_morph_dofs(rig, diag) && list_clips(rig, diag) && name_cameras(rig, diag);
}
