/* A figure is one puppet of a sheet, with its poses and its cameras. It has a cell for each pose in
 * each view. */
#pragma once

#include "jobs/sheet/pose_list.h"
#include "pipeline/shot.h"

/* A zeroed figure holds nothing, and may be freed. A loaded one must not be moved, because its pose
 * list points into it. */
typedef struct MkFigure {
    const char *label;
    MkPhrase error_message; /* why the puppet did not load; empty if it did */
    MkShot shot;
    MkPoseList poses;
    size_t views;      /* the number of sides from which each pose is drawn */
    MkPose pose;       /* set by mk_figure_select_pose */
    MkCamera *cameras; /* one for each view */
    vec3s ground;      /* the point under the root, at the height of the figure's lowest point */
    MkBoundingSphere bounding_sphere; /* encloses every pose; set only for random cameras */
    uint64_t hash; /* of everything that decides its pictures, except the style */
} MkFigure;

static inline bool mk_figure_is_broken(const MkFigure *figure) {
    return figure->error_message.text[0] != '\0';
}

/* Returns the number of cells. A figure that did not load has one, which shows the error. */
static inline size_t mk_figure_cells(const MkFigure *figure) {
    return mk_figure_is_broken(figure) ? 1 : figure->poses.count * figure->views;
}

bool mk_figure_load(MkFigure *figure, const char *path, const MkPoseSources *sources,
                    MkShotDefaults defaults, MkPoseStore *store, MkDiag *diag);

/* Chooses the cameras, so that one framing holds every pose, and computes the hash. This poses the
 * scene for each pose, so it can be slow. */
bool mk_figure_fit_cameras(MkFigure *figure, MkDiag *diag);

/* Sets `figure->pose` and `tag` from the pose with this index. */
bool mk_figure_select_pose(MkFigure *figure, size_t pose, MkPoseTag *tag, MkDiag *diag);

/* Returns the camera for a cell. `cell` counts from the figure's first cell, not the sheet's. */
MkCamera mk_figure_camera(const MkFigure *figure, size_t cell);

void mk_figure_free(MkFigure *figure);
