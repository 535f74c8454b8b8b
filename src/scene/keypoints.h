/* Where the joints are in a picture, and whether they can be seen. */
#pragma once

#include "scene/frame.h"

typedef struct MkKeypoint {
    vec3s world;
    vec2s pixel;    /* from the top left */
    bool has_pixel; /* false behind the eye */
    bool visible;   /* in the picture, and covered only by parts that the joint joins */
} MkKeypoint;

/* Returns one for each joint of each puppet in the frame's list, for the caller to free. */
MkKeypoint *mk_keypoints_find(const MkFrame *frame, MkDiag *diag);
