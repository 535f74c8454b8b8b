#include "jobs/suite/coverage.h"

#include "mesh/reach.h"

/* This is one of the six sides of the view. It holds the points of eye space whose dot product with
 * `outwards` is at most `limit`. */
typedef struct HalfSpace {
    vec3s outwards;
    float limit;
} HalfSpace;

static MkCoverage coverage_by(HalfSpace side, const MkMesh *mesh, const mat4s *model_view) {
    /* The first test is quick, and settles most parts. */
    if (mk_placed_reach(mesh, model_view, side.outwards, false) <= side.limit ||
        mk_placed_reach(mesh, model_view, side.outwards, true) <= side.limit)
        return MK_WHOLLY_IN_VIEW;
    return -mk_placed_reach(mesh, model_view, glms_vec3_negate(side.outwards), true) < side.limit
               ? MK_PARTLY_IN_VIEW
               : MK_OUT_OF_VIEW;
}

MkCoverage mk_item_coverage(const MkViewpoint *viewpoint, const MkDrawItem *item) {
    const MkPlacement placement = mk_viewpoint_place(viewpoint, item);
    if (!placement.distortion.has_area)
        return MK_WHOLLY_IN_VIEW;
    const MkCamera *camera = &viewpoint->frame->camera;
    const float x = viewpoint->projection.raw[0][0];
    const float y = viewpoint->projection.raw[1][1];
    const float z = camera->projection == MK_PERSPECTIVE ? 1 : 0;
    const HalfSpace sides[] = {{{{x, 0, z}}, 1 - z},         {{{-x, 0, z}}, 1 - z},
                               {{{0, y, z}}, 1 - z},         {{{0, -y, z}}, 1 - z},
                               {{{0, 0, 1}}, -camera->near}, {{{0, 0, -1}}, camera->far}};
    MkCoverage least = MK_WHOLLY_IN_VIEW;
    for (size_t i = 0; i < MK_COUNT(sides); i++) {
        const MkCoverage coverage = coverage_by(sides[i], item->mesh, &placement.model_view);
        least = coverage < least ? coverage : least;
    }
    return least;
}
