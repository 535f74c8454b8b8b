/* Tests back ends by drawing with them. Each runs in a process of its own, in case it crashes or
 * hangs. */
#pragma once

#include "render/painting/backends.h"

typedef struct MkBackendProbe {
    MkBackendChoice attempt;
    bool works;
    MkPhrase renderer, version; /* if it works */
    MkPhrase problem, cure;     /* if it does not work */
} MkBackendProbe;

/* Returns a result for each attempt that the choice allows, in an array that the caller frees. */
MkBackendProbe *mk_backends_probe(MkBackendChoice choice, size_t *count, MkDiag *diag);

/* Returns whether mk_renderer_open would give an OpenGL renderer for this choice, and it works. */
bool mk_opengl_can_draw(MkBackendChoice choice);
