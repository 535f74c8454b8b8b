/* Treats a frame's parts as obstacles to lines of sight. Both the parts and the triangles of large
 * meshes are indexed, so that a line costs only what lies near it. */
#pragma once

#include "mesh/box_tree.h"
#include "render/frame.h"

/* An obstacle is a part that is drawn. */
typedef struct MkObstacle {
    const MkDrawItem *item;
    MkInverse inverse;
    MkBox box; /* in world space */
    bool needs_exact_test;
} MkObstacle;

typedef struct MkObstacles {
    const MkViewpoint *viewpoint;
    MK_ARRAY(MkObstacle) all;
    MkBoxTree tree;                      /* finds indices into `all` */
    MK_ARRAY(struct MkLargeMesh) meshes; /* in order of address */
} MkObstacles;

/* Free the obstacles whatever the result. They borrow the viewpoint. */
bool mk_obstacles_init(MkObstacles *obstacles, const MkViewpoint *viewpoint, MkDiag *diag);
void mk_obstacles_free(MkObstacles *obstacles);

/* Returns whether the obstacle's surface crosses the segment between two points in world space. */
bool mk_obstacle_blocks(MkObstacles *obstacles, const MkObstacle *obstacle, vec3s from, vec3s to);

/* Returns whether a point in world space is inside the obstacle, once that is scaled by
 * `enlargement` about its centre. */
bool mk_obstacle_contains(MkObstacles *obstacles, const MkObstacle *obstacle, vec3s point,
                          float enlargement);
