/* All the cells of a run. Each is a pure function of its number, so any worker or machine can draw
 * it. */
#pragma once

#include "jobs/sheet/figure.h"

/* Zero holds nothing, and may be freed. It must not move once it is loaded. */
typedef struct MkPlan {
    MkShotSettings shot; /* as given, but with the size and the pass of a cell */
    MkPoseSources sources;
    unsigned passes; /* a bit for each pass that a folder of frames gets */
    MkFigure *figures;
    size_t figure_count;
    size_t cell_count;
    bool has_rows; /* each view of each figure starts a row */
    MkStyle style;
    MkPoseStore store;
    MkPhrase fingerprint; /* of all that decides the frames and the manifest */
} MkPlan;

/* In a gallery, a puppet that fails is reported and marked as broken, and is no reason to stop. */
bool mk_plan_load(MkPlan *plan, MkStrings puppets, const MkPoseSources *sources, bool writes_frames,
                  MkDiag *diag);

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
    /* This is composed in the figure's shot, and lasts until another cell is taken. It has no list
     * if the figure is broken. */
    MkFrame frame;
} MkCell;

bool mk_plan_take_cell(const MkPlan *plan, size_t index, MkCell *cell, MkDiag *diag);
