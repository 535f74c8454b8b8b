/* What the files of the linter share. */
#pragma once

#include "scene/draw_list.h"

typedef struct MkLinter {
    const MkRig *rig;
    MkPose pose;             /* the rest pose, to which each check must return it */
    MkDrawList list;         /* likewise */
    uint32_t *ends;          /* for each node, the first that follows its subtree */
    const char **last_codes; /* for each definition, what it was last reported for */
    MkDiag *diag;
} MkLinter;

/* Reports a finding at the line that made a node, but not again for its other instances. */
void mk_lint_error(MkLinter *linter, const char *code, uint32_t node, MkPhrase message);
void mk_lint_warning(MkLinter *linter, const char *code, uint32_t node, MkPhrase message);

static inline bool mk_lint_moves(const MkLinter *linter, uint32_t joint, size_t part) {
    const uint32_t top = linter->rig->joints[joint].node;
    return linter->rig->parts[part].node > top && linter->rig->parts[part].node < linter->ends[top];
}

void mk_check_course_rules(MkLinter *linter);
bool mk_check_structure(MkLinter *linter);
bool mk_check_limbs(MkLinter *linter);
