#include "scene/skinning.h"

#include "mesh/deform.h"

bool mk_skinning_reserve(MkSkinning *skinning, MkDeformedSize size, MkDiag *diag) {
    *skinning = (MkSkinning){.meshes = mk_alloc(size.parts, sizeof(MkMesh), diag)};
    skinning->vertices = skinning->meshes ? mk_alloc(size.vertices, sizeof(MkVertex), diag) : NULL;
    skinning->bones = skinning->vertices ? mk_alloc(size.max_bones + 1, sizeof(mat4s), diag) : NULL;
    skinning->weights = skinning->bones ? mk_alloc(size.max_targets, sizeof(float), diag) : NULL;
    return skinning->weights != NULL;
}

void mk_skinning_free(MkSkinning *skinning) {
    free(skinning->meshes);
    free(skinning->vertices);
    free(skinning->bones);
    free(skinning->weights);
    *skinning = (MkSkinning){0};
}

/* Fills the bones' matrices, and returns the item's. A skin ignores its own node, so that matrix is
 * ours to choose. It has the first bone's place, so that the vertices keep their precision far from
 * the origin, and its handedness, so that a mirrored figure is not drawn inside out. */
static mat4s place_bones(const MkRig *rig, const MkPart *part, const mat4s *world,
                         mat4s *matrices) {
    const MkBone *bones = &rig->bones.items[part->first_bone];
    const size_t count = part->mesh->deformer->bones.count;
    const mat4s first = glms_mat4_mul(world[bones->node], *bones->inverse_bind);
    const mat4s flip = mk_scaling(mk_vec3(mk_distortion(&first).mirrors ? -1 : 1, 1, 1));
    const vec3s origin = mk_column(&world[bones->node], 3);
    const mat4s from_world = glms_mat4_mul(flip, mk_translation(glms_vec3_negate(origin)));
    for (size_t i = 0; i < count; i++)
        matrices[i] =
            glms_mat4_mul(glms_mat4_mul(from_world, world[bones[i].node]), *bones[i].inverse_bind);
    matrices[count] = glms_mat4_mul(from_world, world[part->node]);
    return glms_mat4_mul(mk_translation(origin), flip);
}

/* The comparisons also fail for NaN, which the bounds might pass over. */
static bool is_within_limits(const MkMesh *mesh) {
    bool is_within = true;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        is_within &=
            glms_vec3_norm2(mesh->vertices[i].position) <= MK_MAX_MAGNITUDE * MK_MAX_MAGNITUDE;
    return is_within;
}

void mk_skinning_deform(MkSkinning *skinning, const MkRig *rig, const MkPart *part,
                        const MkPose *pose, const mat4s *world, MkDrawItem *item) {
    MkDeformation deformation = {.weights = skinning->weights};
    bool is_morphed = false;
    for (size_t i = 0; i < mk_morph_target_count(part->mesh); i++) {
        skinning->weights[i] =
            (float)mk_pose_value(pose, rig, rig->morphs.items[part->first_morph + i].dof);
        is_morphed |= skinning->weights[i] != 0;
    }
    if (part->first_bone != MK_NONE) {
        item->model = place_bones(rig, part, world, skinning->bones);
        deformation.bones = skinning->bones;
    } else if (!is_morphed) {
        return;
    }
    MkMesh *mesh = &skinning->meshes[skinning->mesh_count++];
    *mesh = mk_mesh_deform(part->mesh, deformation, skinning->vertices + skinning->vertex_count);
    skinning->vertex_count += mesh->vertex_count;
    /* Weights and scales have no limits, so the vertices may overflow. The part then vanishes. */
    if (is_within_limits(mesh))
        item->mesh = mesh;
    else
        item->model = mk_scaling(glms_vec3_zero());
}
