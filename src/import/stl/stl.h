/* Reads STL files, binary or text. Each solid becomes a fixed part. */
#pragma once

#include "import/assets/model_source.h"

MkModelReader mk_stl_read;

/* Returns whether the file is exactly as long as the count in a binary header says. That is the
 * only sure sign of the binary form, whose header may start with "solid" as the text does. */
bool mk_stl_has_binary_size(MkBytes file);
