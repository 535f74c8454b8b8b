/* Where the joints are in a picture, and whether they can be seen. */
#pragma once

#include "render/frame.h"
#include "scene/posed_scene.h"

typedef struct MkKeypoint {
    vec3s world;
    vec2s pixel;    /* from the top left */
    bool has_pixel; /* false behind the eye */
    bool visible;   /* in the picture, and covered only by parts that the joint joins */
} MkKeypoint;

/* Returns one for each joint of each of the scene's actors, for the caller to free. The frame must
 * show that scene. */
MkKeypoint *mk_keypoints_find(const MkPosedScene *scene, const MkFrame *frame, MkDiag *diag);
