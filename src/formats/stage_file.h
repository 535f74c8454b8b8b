/* Stage documents. */
#pragma once

#include "formats/world_file.h"

/* Fills an empty world, which is then the caller's to finish, or to free. */
bool mk_stage_read(const MkValue *document, const MkWorldOptions *options, MkWorld *world);
