/* The CPU back end, which needs no OpenGL and gives the same pixels on every machine. */
#pragma once

#include "render/renderer.h"

/* It uses the widest instruction set that the processor has, or the one that MANIKIN_SIMD names. On
 * failure it returns NULL, and `problem` says why. */
MkRenderer *mk_cpu_renderer_open(MkBackendChoice attempt, MkPhrase *problem);

/* Asks renderers that are opened later, here or in a child process, to start no threads. */
void mk_cpu_use_one_thread(void);
