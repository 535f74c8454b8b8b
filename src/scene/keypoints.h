/* Finds keypoints: where each joint is in a picture, and whether it can be seen. */
#pragma once

#include "mesh/triangle_index.h"
#include "render/frame.h"
#include "scene/posed_scene.h"

typedef struct MkKeypoint {
    vec3s world;
    vec2s pixel;    /* measured from the picture's top left corner */
    bool has_pixel; /* false if the joint is behind the eye */
    bool visible;   /* in the picture, and hidden only by the parts or flesh around it */
} MkKeypoint;

/* Returns a keypoint for each joint of each of the scene's actors, in an array for the caller to
 * free. The frame must show that scene. `cache` may be NULL, and pays over many pictures. */
MkKeypoint *mk_keypoints_find(const MkPosedScene *scene, const MkFrame *frame,
                              MkTriangleIndexCache *cache, MkDiag *diag);
