/* A pass's image as a file. */
#pragma once

#include "base/output.h"
#include "image/image.h"

/* Refuses a name whose extension promises another format. */
bool mk_picture_check_name(const char *path, bool is_depth, MkDiag *diag);

/* Appends a PNG, in which depth is scaled for viewing; or raw depth if `path` ends in .pfm. */
bool mk_picture_encode(const MkImage *image, const char *path, MkBuffer *out, MkDiag *diag);

bool mk_picture_add(MkOutputs *outputs, const char *path, const MkImage *image, MkDiag *diag);
