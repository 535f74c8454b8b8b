/* A figure is what every format exports: a loaded world, the pose that it stands in, and its clips.
 */
#pragma once

#include "pipeline/shot.h"

typedef struct MkNamedClip {
    const char *name;
    MkClip clip;
} MkNamedClip;

/* A zeroed figure holds nothing, and may be freed. */
typedef struct MkExportFigure {
    MkShot shot; /* its pose is the one that the clips start from */
    MK_ARRAY(MkNamedClip) clips;
    const MkClip *posing_clip; /* the clip that the figure is shown in the middle of, or NULL */
    MkPose pose;               /* of the actor that was posed last */
    MkArena arena;
} MkExportFigure;

/* `is_animated` says whether the format holds clips. The caller must free the figure even if
 * loading fails. */
bool mk_export_figure_load(MkExportFigure *figure, const char *path, const MkShotSettings *settings,
                           bool is_animated, MkDiag *diag);
void mk_export_figure_free(MkExportFigure *figure);

/* Returns NULL if the actor is absent. The result is valid until another actor is posed. */
const MkPosedActor *mk_export_pose_actor(MkExportFigure *figure, size_t index);

/* Returns whether a level of detail, which may be NULL, is the finest and lies only in such. */
bool mk_level_is_finest(const MkLevel *level);
bool mk_item_is_exported(const MkDrawItem *item);
