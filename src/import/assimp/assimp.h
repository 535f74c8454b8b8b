/* Reads FBX and COLLADA through assimp. A child process runs assimp and rewrites its scene as
 * binary glTF. The glTF reader then fills the model, so nothing that assimp gives goes unchecked.
 */
#pragma once

#include "import/assets/model_source.h"

MkModelReader mk_fbx_read, mk_collada_read;
