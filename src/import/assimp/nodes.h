/* Converts the hierarchy, with its meshes and cameras. It must come first. */
#pragma once

#include "import/assimp/conversion.h"

bool mk_convert_nodes(MkConversion *conversion);
