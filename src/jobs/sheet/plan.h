/* A plan describes all the cells of one `sheet` command. A cell is the picture of one figure in one
 * pose from one view. Each is a pure function of its index, so any worker or machine can draw
 * it. */
#pragma once

#include "jobs/sheet/figure.h"

/* A zeroed plan holds nothing, and may be freed. A loaded one must not be moved, because its
 * members point to each other. */
typedef struct MkPlan {
    MkShotSettings shot; /* as given, but with the size and the pass of a cell */
    MkPoseSources sources;
    unsigned passes; /* a bit for each pass that a folder of frames gets */
    MkFigure *figures;
    size_t figure_count;
    size_t cell_count;
    /* If this is set, each view of each figure is a run (see layout.h). If not, all the cells make
     * one run. */
    bool has_rows;
    MkStyle style;
    MkPoseStore store;
    MkPhrase fingerprint; /* a hash of everything that decides the frames and the manifest */
} MkPlan;

/* Loads the puppets and reads their poses. Several puppets make a gallery, in which one that fails
 * to load is reported and marked as broken, and the others are still drawn. */
bool mk_plan_load(MkPlan *plan, MkStrings puppets, const MkPoseSources *sources, bool writes_frames,
                  MkDiag *diag);

/* Chooses every figure's cameras, and computes the fingerprint. This is slow, so it is separate
 * from loading: a sheet that is too large can be refused first. */
bool mk_plan_fit_cameras(MkPlan *plan, MkDiag *diag);

/* Appends the number of cells in each run, for mk_layout. */
void mk_plan_list_runs(const MkPlan *plan, MkCountArray *runs);

void mk_plan_free(MkPlan *plan);

typedef struct MkCell {
    size_t index;
    size_t run; /* the index of the run that the cell belongs to */
    MkFigure *figure;
    size_t pose, view;
    MkPoseTag tag;
    /* The frame is composed in the figure's shot, and is valid until another cell is composed. Its
     * draw list is NULL if the figure is broken. */
    MkFrame frame;
} MkCell;

/* Poses and composes the cell with this index, ready for drawing. */
bool mk_plan_compose_cell(const MkPlan *plan, size_t index, MkCell *cell, MkDiag *diag);
