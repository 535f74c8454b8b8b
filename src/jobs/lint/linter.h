/* What the files of the linter share. */
#pragma once

#include "scene/posed_scene.h"

typedef struct MkLinter {
    const MkRig *rig;
    MkPose pose; /* the rest pose */
    MkPosedScene rest;
    MkPosedScene moved;      /* as mk_linter_move last left it */
    uint32_t *ends;          /* for each node, the first that follows its subtree */
    const char **last_codes; /* for each definition, what it was last reported for */
    MkDiag *diag;
} MkLinter;

/* Free it whatever the result. */
bool mk_linter_init(MkLinter *linter, const MkRig *rig, MkDiag *diag);
/* Poses `moved` with one degree of freedom at this value, which may be out of range, and all the
 * others at rest. */
bool mk_linter_move(MkLinter *linter, uint32_t dof, double value);
void mk_linter_free(MkLinter *linter);

/* Reports a finding at the line that made a node, but not again for its other instances. */
void mk_lint_error(MkLinter *linter, const char *code, uint32_t node, MkPhrase message);
void mk_lint_warning(MkLinter *linter, const char *code, uint32_t node, MkPhrase message);

static inline bool mk_lint_moves(const MkLinter *linter, uint32_t joint, size_t part) {
    const uint32_t top = linter->rig->joints[joint].node;
    return linter->rig->parts[part].node > top && linter->rig->parts[part].node < linter->ends[top];
}
