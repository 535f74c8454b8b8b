/* Names the puppets of a sheet after their paths. */
#pragma once

#include "jobs/sheet/figure.h"

/* Sets `path_end` and `label` in the figure of each path. They point into the paths and the
 * arena. */
bool mk_label_figures(MkFigure *figures, MkStrings paths, MkArena *arena, MkDiag *diag);
