/* Encodes the image of a render pass as a file. */
#pragma once

#include "base/output.h"
#include "image/image.h"

/* Refuses a path whose extension names a format other than PNG. */
bool mk_picture_check_png_name(const char *path, MkDiag *diag);

/* Does the same for a command that writes PFM when it is given --pass depth. */
bool mk_picture_check_name(const char *path, bool is_depth, MkDiag *diag);

/* Appends a PNG, in which depth is scaled for viewing. If the image is depth and `path` ends in
 * .pfm, appends the raw distances instead. */
bool mk_picture_encode(const MkImage *image, const char *path, MkBuffer *out, MkDiag *diag);

bool mk_picture_add(MkOutputs *outputs, const char *path, const MkImage *image, MkDiag *diag);
