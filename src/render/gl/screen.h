/* Puts a finished picture, and a panel's flat triangles over it, in a window. */
#pragma once

#include "image/image.h"
#include "render/gl/functions.h"

/* As Dear ImGui lays it out. */
typedef struct MkScreenVertex {
    float x, y; /* in pixels from the top left */
    float u, v;
    MkColor color;
} MkScreenVertex;

typedef struct MkScreenTriangles {
    const MkScreenVertex *vertices;
    size_t vertex_count;
    const uint16_t *indices;
    size_t index_count;
    MkRect clip;
} MkScreenTriangles;

/* Zero holds nothing. It all goes with the window's context. */
typedef struct MkScreen {
    const MkGl *gl;
    GLuint program, array, buffers[2];
    GLuint picture, font;
    MkSize size;
} MkScreen;

bool mk_screen_init(MkScreen *screen, const MkGl *gl, MkDiag *diag);
void mk_screen_set_picture(MkScreen *screen, const MkImage *picture);
void mk_screen_set_font(MkScreen *screen, const MkImage *atlas);

/* Starts a frame, by filling a window of this size with the picture. */
void mk_screen_begin(MkScreen *screen, MkSize size);

/* Textured with the font. */
void mk_screen_draw(const MkScreen *screen, const MkScreenTriangles *triangles);

/* Leaves GL as the renderer expects it. */
void mk_screen_end(const MkScreen *screen);
