/* All that decides a picture, and how each of its items is to be drawn. */
#pragma once

#include "render/camera.h"
#include "render/draw_list.h"
#include "render/style.h"

typedef struct MkFrame {
    const MkDrawList *list;
    MkCamera camera;
    MkStyle style;
    MkSize size;
} MkFrame;

typedef enum MkTechnique {
    MK_DRAW_TRIANGLES,
    MK_CAST_ELLIPSOID, /* a true one */
    MK_CAST_FACETS,    /* the triangles of the built-in sphere, found by rays */
} MkTechnique;

/* An item as the camera sees it. */
typedef struct MkPlacement {
    mat4s model_view;
    MkDistortion distortion;
    MkBend bend;   /* in eye space, if the item has one */
    MkRect bounds; /* holds every pixel that it may touch; empty if it draws nothing */
    MkTechnique technique;
    MkCull cull; /* the style's, or back faces where none of them could be seen */
} MkPlacement;

/* A frame with its matrices worked out. */
typedef struct MkViewpoint {
    const MkFrame *frame;
    mat4s view, projection;
} MkViewpoint;

MkViewpoint mk_viewpoint(const MkFrame *frame);
MkPlacement mk_viewpoint_place(const MkViewpoint *viewpoint, const MkDrawItem *item);

/* Whether that level of detail is the one for its size on screen. NULL always is. */
bool mk_viewpoint_shows(const MkViewpoint *viewpoint, const MkLevel *level);

/* Holds every pixel that is not background. */
MkRect mk_frame_bounds(const MkFrame *frame);
