/* Writes glTF 2.0, as one file that needs no other. */
#include "jobs/export/formats.h"
#include "jobs/export/gltf_animation.h"
#include "jobs/export/gltf_nodes.h"

static bool is_displaced(const MkPose *pose) {
    return !glms_vec3_eq(pose->position, 0) || !glms_vec3_eq(pose->orientation.imag, 0) ||
           pose->scale != 1;
}

/* Returns whether the pose or any clip moves the figure as a whole. */
static bool needs_placement(const MkExportFigure *figure) {
    bool is_needed = is_displaced(&figure->pose) || is_displaced(&figure->shot.pose);
    for (size_t i = 0; i < figure->clips.count; i++) {
        const MkClip *clip = &figure->clips.items[i].clip;
        is_needed |= clip->cancels_joint_travel && !glms_vec3_eq(clip->joint_travel, 0);
        for (size_t channel = MK_CHANNEL_POSITION; channel <= MK_CHANNEL_ORIENTATION; channel++)
            is_needed |= mk_clip_track(clip, channel) != NULL;
    }
    return is_needed;
}

static bool add_actor(MkGltfDocument *document, const MkExportFigure *figure,
                      const MkPosedActor *actor) {
    MkNodeTree tree;
    const bool ok =
        mk_node_tree_build(&tree, actor->rig, needs_placement(figure), document->diag) &&
        mk_gltf_add_nodes(document, &tree, actor, &figure->pose) &&
        (figure->shot.world->is_stage || mk_gltf_add_animations(document, &tree, figure, actor));
    mk_node_tree_free(&tree);
    return ok;
}

static bool sways(const MkRig *rig) {
    for (size_t i = 0; i < rig->feature_count; i++)
        if (rig->features[i].trait->kind == MK_TRAIT_SWAY)
            return true;
    return false;
}

static bool write_file(MkExportFigure *figure, bool is_binary, const char *path, MkOutputs *outputs,
                       MkDiag *diag) {
    MkGltfDocument document = {.diag = diag};
    bool ok = mk_destinations_check(&outputs->destinations, path, diag);
    bool has_wind = false;
    for (size_t i = 0; ok && i < figure->shot.world->actor_count; i++) {
        const MkPosedActor *actor = mk_export_pose_actor(figure, i);
        ok = !actor || add_actor(&document, figure, actor);
        has_wind |= actor && sways(actor->rig);
    }
    if (ok && has_wind)
        mk_note(diag, "wind-not-exported", MK_IN_FILE(path),
                "glTF has no wind, so what sways stands upright" MK_CURE
                "for its shape at one instant, export to .obj");
    MkBuffer file = {0};
    ok = ok && mk_gltf_assemble(&document, is_binary, path, &file);
    mk_gltf_document_free(&document);
    ok = ok && mk_outputs_add(outputs, path, &file, diag);
    mk_buffer_free(&file);
    return ok;
}

bool mk_export_glb(MkExportFigure *figure, const char *path, MkOutputs *outputs, MkDiag *diag) {
    return write_file(figure, true, path, outputs, diag);
}

bool mk_export_gltf(MkExportFigure *figure, const char *path, MkOutputs *outputs, MkDiag *diag) {
    return write_file(figure, false, path, outputs, diag);
}
