/* Prepares for one picture on a second core, while its puppet loads. */
#pragma once

#include "render/renderer.h"

/* Starts to load the back end's library, and to ready the memory that the picture will take. Both
 * would slow a fork down, so with `awaits_script` they wait until a script's process has started.
 * A process may call this once. */
void mk_warm_up(MkBackendChoice choice, MkSize size, bool awaits_script);
