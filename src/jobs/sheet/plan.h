/* All the cells of a run. Each is a pure function of its number, so any worker or machine can draw
 * it. */
#pragma once

#include "jobs/sheet/figure.h"

/* Zero holds nothing, and may be freed. It must not move once it is loaded. */
typedef struct MkPlan {
    const MkOptions *options;
    MkFigure *figures;
    size_t figure_count;
    size_t cell_count;
    bool has_rows; /* each view of each figure starts a row */
    MkStyle style;
    MkPoseStore store;
    MkPhrase fingerprint; /* of all that decides the frames and the manifest */
} MkPlan;

/* In a gallery, a puppet that fails is reported and marked as broken, and is no reason to stop. */
bool mk_plan_load(MkPlan *plan, MkStrings puppets, const MkOptions *options, MkDiag *diag);

/* The slow step, which a sheet that is too large need not wait for. */
bool mk_plan_frame(MkPlan *plan, MkDiag *diag);

/* Appends the length of each run of cells that starts a row. */
void mk_plan_list_runs(const MkPlan *plan, MkCountArray *runs);

void mk_plan_free(MkPlan *plan);

typedef struct MkCell {
    size_t index;
    size_t run;
    MkFigure *figure;
    size_t pose, view;
    MkPoseTag tag;
    MkFrame frame; /* its list is the figure's, until another cell is taken up; none if that is
                      broken */
} MkCell;

bool mk_plan_take_cell(const MkPlan *plan, size_t index, MkCell *cell, MkDiag *diag);

/* A bit for each pass that a folder of frames gets. */
static inline unsigned mk_plan_passes(const MkPlan *plan) {
    return plan->options->passes | 1U << MK_PASS_COLOR;
}
