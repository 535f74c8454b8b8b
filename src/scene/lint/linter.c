#include "scene/lint/linter.h"

/* Records a finding, and returns false if it repeats the last one for the node's definition. */
static bool record_if_new(MkLinter *linter, const char *code, uint32_t node) {
    const char **last = &linter->last_codes[linter->rig->nodes[node].definition];
    const bool repeated = *last == code;
    *last = code;
    return !repeated;
}

void mk_lint_error(MkLinter *linter, const char *code, uint32_t node, MkPhrase message) {
    if (record_if_new(linter, code, node))
        mk_fail_check(linter->diag, code, mk_rig_node_where(linter->rig, node), "%s", message.text);
}

void mk_lint_warning(MkLinter *linter, const char *code, uint32_t node, MkPhrase message) {
    if (record_if_new(linter, code, node))
        mk_warn(linter->diag, code, mk_rig_node_where(linter->rig, node), "%s", message.text);
}

void mk_lint_limb(MkLinter *linter, const char *code, MkEvidence evidence, MkPhrase message) {
    const MkRig *rig = linter->rig;
    *linter->evidence = evidence;
    mk_lint_warning(linter, code, rig->joints[rig->dofs[evidence.dof].joint].node, message);
    linter->evidence->dof = MK_NONE;
}

static void find_subtree_ends(const MkRig *rig, uint32_t *ends) {
    for (uint32_t node = (uint32_t)rig->node_count; node-- > 0;) {
        if (ends[node] == 0)
            ends[node] = node + 1;
        if (node > 0 && ends[rig->nodes[node].parent] == 0)
            ends[rig->nodes[node].parent] = ends[node];
    }
}

bool mk_linter_init(MkLinter *linter) {
    const MkRig *rig = linter->rig;
    MkDiag *diag = linter->diag;
    linter->subtree_ends = mk_alloc(rig->node_count, sizeof *linter->subtree_ends, diag);
    linter->last_codes = mk_alloc(rig->blueprint.nodes.count, sizeof *linter->last_codes, diag);
    if (!linter->subtree_ends || !linter->last_codes)
        return false;
    find_subtree_ends(rig, linter->subtree_ends);
    return mk_pose_init(&linter->pose, rig, diag) && mk_posed_scene_init(&linter->rest, rig, diag);
}

bool mk_linter_move(MkLinter *linter, uint32_t dof, double value) {
    const MkRig *rig = linter->rig;
    if (!linter->moved.features && !mk_posed_scene_init(&linter->moved, rig, linter->diag)) {
        mk_posed_scene_free(&linter->moved);
        return false;
    }
    linter->pose.values[rig->dofs[dof].value] = value;
    mk_posed_scene_set(&linter->moved, rig, &linter->pose);
    mk_dof_rest(&rig->dofs[dof], linter->pose.values);
    return true;
}

void mk_linter_free(MkLinter *linter) {
    mk_posed_scene_free(&linter->rest);
    mk_posed_scene_free(&linter->moved);
    mk_pose_free(&linter->pose);
    free(linter->last_codes);
    free(linter->subtree_ends);
}
