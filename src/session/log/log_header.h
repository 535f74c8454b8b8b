/* Options as the header of an event log. */
#pragma once

#include "pipeline/options/options.h"
#include "session/log/log_file.h"

/* Gives `options` whatever the header sets and they do not. */
bool mk_options_take_header(MkOptions *options, const MkLog *log, MkArena *arena, MkDiag *diag);

/* Appends an `option` line for each that was given and that a header can hold, the size, the camera
 * and the pose aside. */
void mk_options_write_header(const MkOptions *options, MkBuffer *out);
