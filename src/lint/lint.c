#include "lint/lint.h"

#include "lint/checks.h"

static bool is_news(MkLinter *linter, const char *code, uint32_t node) {
    const char **last = &linter->last_codes[linter->rig->nodes[node].definition];
    const bool repeated = *last == code;
    *last = code;
    return !repeated;
}

void mk_lint_error(MkLinter *linter, const char *code, uint32_t node, MkPhrase message) {
    if (is_news(linter, code, node))
        mk_fail_check(linter->diag, code, mk_rig_node_where(linter->rig, node), "%s", message.text);
}

void mk_lint_warning(MkLinter *linter, const char *code, uint32_t node, MkPhrase message) {
    if (is_news(linter, code, node))
        mk_warn(linter->diag, code, mk_rig_node_where(linter->rig, node), "%s", message.text);
}

static void find_subtree_ends(const MkRig *rig, uint32_t *ends) {
    for (uint32_t node = (uint32_t)rig->node_count; node-- > 0;) {
        if (ends[node] == 0)
            ends[node] = node + 1;
        if (node > 0 && ends[rig->nodes[node].parent] == 0)
            ends[rig->nodes[node].parent] = ends[node];
    }
}

bool mk_lint(const MkRig *rig, MkDiag *diag) {
    MkLinter linter = {.rig = rig, .diag = diag};
    linter.ends = mk_alloc(rig->node_count, sizeof *linter.ends, diag);
    linter.last_codes = mk_alloc(rig->blueprint.nodes.count, sizeof *linter.last_codes, diag);
    bool ok = linter.ends && linter.last_codes && mk_pose_init(&linter.pose, rig, diag) &&
              mk_draw_list_init(&linter.list, rig, diag);
    if (ok) {
        find_subtree_ends(rig, linter.ends);
        mk_draw_list_fill(&linter.list, rig, &linter.pose);
        mk_check_course_rules(&linter);
        ok = mk_check_structure(&linter) && mk_check_limbs(&linter);
    }
    mk_draw_list_free(&linter.list);
    mk_pose_free(&linter.pose);
    free(linter.last_codes);
    free(linter.ends);
    return ok;
}
