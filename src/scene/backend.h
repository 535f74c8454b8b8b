/* Which OpenGL should draw. */
#pragma once

typedef enum MkBackend { MK_BACKEND_AUTO, MK_BACKEND_EGL, MK_BACKEND_OSMESA } MkBackend;

typedef struct MkBackendChoice {
    MkBackend backend;
    int device; /* one of EGL's, from 0; or negative for any */
} MkBackendChoice;
