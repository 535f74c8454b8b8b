/* Writes a puppet or a stage as a file for other 3D programs. */
#pragma once

#include "pipeline/settings.h"

/* The extension of `output` chooses the format. A NULL output is reported as missing. */
bool mk_export(const char *puppet, const char *output, const MkShotSettings *settings,
               MkDiag *diag);
