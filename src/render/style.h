/* Everything about a picture but what is in it and where it is seen from. */
#pragma once

#include "image/image.h"

typedef enum MkLook { MK_LOOK_COURSE, MK_LOOK_STUDIO } MkLook;
typedef enum MkSpheres { MK_SPHERES_MESH, MK_SPHERES_EXACT } MkSpheres;
typedef enum MkPass {
    MK_PASS_COLOR,
    MK_PASS_ID,
    MK_PASS_DEPTH,
    MK_PASS_NORMAL,
    MK_PASS_COUNT
} MkPass;

/* Bits. */
typedef enum MkCull { MK_CULL_NONE, MK_CULL_BACK, MK_CULL_FRONT, MK_CULL_BOTH } MkCull;

/* In the order of their enums, then NULL. */
extern const char *const mk_look_names[];
extern const char *const mk_spheres_names[];
extern const char *const mk_pass_names[];

typedef struct MkStyle {
    MkLook look;
    MkPass pass;
    MkColor background; /* opaque, or transparent black */
    int aa;             /* samples along each side of a pixel */
    MkSpheres spheres;
    double light; /* scales the look's lights */
    MkCull cull;
    bool no_specular, no_zbuffer, wireframe, circle;
    bool finest; /* whatever a level of detail's size on screen */
} MkStyle;

MkStyle mk_style_of_look(MkLook look);

/* The style of another pass. Only colour is antialiased, or has a background or a circle. */
MkStyle mk_style_for_pass(MkStyle style, MkPass pass);

MkPixelFormat mk_style_pixel_format(const MkStyle *style);

/* Of the circle, in pixels. */
static inline double mk_trackball_radius(MkSize size) {
    return (size.width < size.height ? size.width : size.height) / 4.0;
}
