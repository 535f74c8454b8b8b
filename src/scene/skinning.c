#include "scene/skinning.h"

#include "mesh/deform.h"

bool mk_skinning_reserve(MkSkinning *skinning, MkDeformedSize size, MkDiag *diag) {
    *skinning = (MkSkinning){.meshes = mk_alloc(size.parts + 1, sizeof(MkMesh), diag)};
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

/* Returns whether more of the bones mirror the mesh than do not. One that is scaled to nothing, as
 * clips do to hide things, counts for neither side. */
static bool is_mirrored(const MkBone *bones, size_t count, const mat4s *world) {
    ptrdiff_t majority = 0;
    for (size_t i = 0; i < count; i++) {
        const mat4s matrix = mk_mat4_mul(world[bones[i].node], *bones[i].inverse_bind);
        const MkDistortion distortion = mk_distortion(&matrix);
        if (distortion.has_area)
            majority += distortion.mirrors ? 1 : -1;
    }
    return majority > 0;
}

/* Fills the bones' matrices, and returns the item's. A skin ignores its own node, so that matrix is
 * ours to choose. It has the first bone's place, so that the vertices keep their precision far from
 * the origin, and the bones' handedness, so that a mirrored figure is not drawn inside out. */
static mat4s place_bones(const MkRig *rig, const MkPart *part, const mat4s *world,
                         mat4s *matrices) {
    const MkBone *bones = &rig->bones.items[part->first_bone];
    const size_t count = part->mesh->deformer->bones.count;
    const mat4s flip = mk_scaling(mk_vec3(is_mirrored(bones, count, world) ? -1 : 1, 1, 1));
    const vec3s origin = mk_column(&world[bones->node], 3);
    const mat4s from_world = mk_mat4_mul(flip, mk_translation(glms_vec3_negate(origin)));
    for (size_t i = 0; i < count; i++)
        matrices[i] =
            mk_mat4_mul(mk_mat4_mul(from_world, world[bones[i].node]), *bones[i].inverse_bind);
    matrices[count] = mk_mat4_mul(from_world, world[part->node]);
    return mk_mat4_mul(mk_translation(origin), flip);
}

/* Framing and each view of a sheet pose a scene again in the same way, so a mesh is kept if it is
 * still right. A new one may overwrite the vertices of the next, which is therefore marked as stale
 * in turn; the array has a spare element for that. Returns NULL if the vertices overflow. */
static const MkMesh *next_mesh(MkSkinning *skinning, const MkMesh *rest,
                               MkDeformation deformation) {
    MkMesh *mesh = &skinning->meshes[skinning->mesh_count++];
    MkVertex *storage = skinning->vertices + skinning->vertex_count;
    skinning->vertex_count += rest->vertex_count;
    if (mesh->rest == rest && mesh->hash == mk_deformed_hash(rest, deformation))
        return mesh;
    mesh[1].rest = NULL;
    if (mk_mesh_deform(rest, deformation, storage, mesh))
        return mesh;
    mesh->rest = NULL;
    return NULL;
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
    const MkMesh *mesh = next_mesh(skinning, part->mesh, deformation);
    /* Weights and scales have no limits, so the vertices may overflow. The part then vanishes. */
    if (mesh)
        item->mesh = mesh;
    else
        item->model = mk_scaling(glms_vec3_zero());
}
