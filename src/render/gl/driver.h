/* What each back end provides to context.c. Libraries are opened at run time, so that the program
 * starts without either, and are never closed, which drivers take badly. */
#pragma once

#include "base/text.h"
#include "render/gl/functions.h"
#include "render/renderer.h"

/* A current OpenGL 3.3 core context. */
typedef struct MkDriver {
    MkFunctionFinder find;
    void (*close)(struct MkDriver *driver);
    void *library, *display, *context;
    unsigned char pixel[4]; /* OSMesa insists on somewhere to draw */
} MkDriver;

/* Each says in `problem` why it failed. The driver must not move while it is open. */
bool mk_egl_count_devices(int *count, MkPhrase *problem);
bool mk_egl_open(MkDriver *driver, int device, MkPhrase *problem);
bool mk_osmesa_open(MkDriver *driver, MkPhrase *problem);
