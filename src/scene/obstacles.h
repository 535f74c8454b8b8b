/* Treats a frame's parts as obstacles to lines of sight. Both the parts and the triangles of large
 * meshes are indexed, so that a line costs only what lies near it. */
#pragma once

#include "mesh/triangle_index.h"
#include "render/frame.h"
#include "scene/skin_weights.h"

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
    /* If the caller sets this, rigid meshes are indexed at once, and for later pictures too. */
    MkTriangleIndexCache *cache;
} MkObstacles;

/* Free the obstacles whatever the result. They borrow the viewpoint. */
bool mk_obstacles_init(MkObstacles *obstacles, const MkViewpoint *viewpoint, MkDiag *diag);
void mk_obstacles_free(MkObstacles *obstacles);

/* Returns whether the obstacle's surface crosses the segment between two points in world space. */
bool mk_obstacle_blocks(MkObstacles *obstacles, const MkObstacle *obstacle, vec3s from, vec3s to);

/* Does the same for one triangle of an item, with the holes that its material cuts, and no wind. */
bool mk_triangle_blocks(const MkViewpoint *viewpoint, const MkDrawItem *item, uint32_t number,
                        vec3s from, vec3s to);

/* `position` is the point's, in world space. */
typedef bool MkCrossingTest(const void *context, MkSurfacePoint point, vec3s position);

/* Works like mk_obstacle_blocks, but counts only the crossings that pass a test. The obstacle must
 * be neither a sphere nor a billboard. */
bool mk_obstacle_blocks_where(MkObstacles *obstacles, const MkObstacle *obstacle, vec3s from,
                              vec3s to, MkCrossingTest *counts, const void *context);

/* Returns whether a point in world space is inside the obstacle, once that is scaled by
 * `enlargement` about its centre. */
bool mk_obstacle_contains(MkObstacles *obstacles, const MkObstacle *obstacle, vec3s point,
                          float enlargement);
