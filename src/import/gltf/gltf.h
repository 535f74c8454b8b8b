/* Reads glTF 2.0, as JSON or binary, and so also VRM. */
#pragma once

#include "import/assets/model_source.h"

MkModelReader mk_gltf_read;
