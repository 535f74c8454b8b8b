/* One puppet of a sheet, with its poses and its cameras. */
#pragma once

#include "jobs/sheet/pose_list.h"
#include "pipeline/shot.h"

/* Zero holds nothing, and may be freed. It must not move once it is loaded. */
typedef struct MkFigure {
    const char *label;
    MkPhrase problem; /* why it did not load; empty if it did */
    MkShot shot;
    MkPoseList poses;
    size_t views;
    MkPose pose;           /* the one that was last taken up */
    MkCamera *cameras;     /* for each view */
    vec3s ground;          /* under the root */
    MkBoundingSphere ball; /* that holds every pose, for random cameras */
    uint64_t hash;         /* of all that decides its pictures, the style aside */
} MkFigure;

static inline bool mk_figure_is_broken(const MkFigure *figure) {
    return figure->problem.text[0] != '\0';
}

/* A broken figure has one. */
static inline size_t mk_figure_cells(const MkFigure *figure) {
    return mk_figure_is_broken(figure) ? 1 : figure->poses.count * figure->views;
}

bool mk_figure_load(MkFigure *figure, const char *path, const MkPoseSources *sources,
                    MkShotDefaults defaults, MkPoseStore *store, MkDiag *diag);

/* Goes through every pose, to find the one framing that holds them all. */
bool mk_figure_frame(MkFigure *figure, MkDiag *diag);

/* Makes that one of its poses the present one. */
bool mk_figure_take_pose(MkFigure *figure, size_t pose, MkPoseTag *tag, MkDiag *diag);

/* `cell` counts within the figure. */
MkCamera mk_figure_camera(const MkFigure *figure, size_t cell);

void mk_figure_free(MkFigure *figure);
