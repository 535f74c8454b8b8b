/* Prepares for one picture on a second core, while its puppet loads. */
#pragma once

#include "render/renderer.h"

/* Starts to ready the memory that the picture will take, and to load the back end's library. With
 * `runs_script`, only the first is done, and only while the first script runs. A process may call
 * this once. */
void mk_warm_up(MkBackendChoice choice, MkSize size, bool runs_script);
