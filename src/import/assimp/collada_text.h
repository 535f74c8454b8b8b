/* Edits the text of a COLLADA file, to get round faults in assimp 5.2. The results are not freed.
 */
#pragma once

#include "base/buffer.h"

/* A skin may leave out its bind shape matrix, and assimp then collapses its mesh to a point. This
 * gives each such skin the identity. */
MkBytes mk_collada_with_bind_shapes(MkBytes file);

/* assimp fails on every file that has a morph controller. This blanks each one, and returns no
 * bytes if there is none. */
MkBytes mk_collada_without_morphs(MkBytes file);
