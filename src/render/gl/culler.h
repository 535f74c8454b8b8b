/* Drops the triangles that cannot show before they reach a software driver, which would spend more
 * on each of them than on a pixel. */
#pragma once

#include "render/cpu/culling.h"
#include "render/gl/geometry.h"

/* A zeroed culler drops nothing. */
typedef struct MkCuller {
    MkTriangleCuller *cull_triangles;
    MkBand memory;
    MkCandidates candidates;
    MK_ARRAY(MkInstanceRun) runs;
} MkCuller;

/* Works like mk_geometry_draw. The job's geometry and its placement are filled in here. */
bool mk_culler_draw(MkCuller *culler, MkCullingJob job, MkGeometry *geometry, const MkGl *gl,
                    MkDrawRange range, const MkInstanceArray *instances, MkDiag *diag);
void mk_culler_free(MkCuller *culler);
