/* Converts the animations. */
#pragma once

#include "import/assimp/conversion.h"

void mk_convert_animations(MkConversion *conversion);
