/* Converts the materials and their textures, in assimp's order. */
#pragma once

#include "import/assimp/conversion.h"

void mk_convert_materials(MkConversion *conversion);
