/* Reads an OBJ file as a model of fixed parts: one for each object, or for each group if it does
 * not have several objects. */
#pragma once

#include "import/assets/model_source.h"

MkModelReader mk_obj_model_read;
