/* The loops over all of a mesh's vertices that run for every pose.  */
#pragma once

#include "base/instruction_set.h"
#include "mesh/mesh.h"

/* Moves vertices by their bones, which are as in MkDeformation. `to` may be the same as `from`. */
typedef void MkSkinner(const MkDeformer *deformer, const mat4s *bones, const MkVertex *from,
                       size_t count, MkVertex *to);
MK_DECLARE_KERNEL(MkSkinner, mk_skin_vertices);

/* Finds the box around vertices. Returns false if one is NaN, or beyond
 * MK_MAX_MAGNITUDE. */
typedef bool MkBoundsFinder(const MkVertex *vertices, size_t count, MkBox *bounds);
MK_DECLARE_KERNEL(MkBoundsFinder, mk_find_bounds);

/* Returns the position of the first vertex that lies furthest along a direction, or zero if the
 * direction is NaN. */
typedef vec3s MkExtremeFinder(const MkVertex *vertices, size_t count, vec3s direction);
MK_DECLARE_KERNEL(MkExtremeFinder, mk_find_extreme);

/* Returns the box around vertices in eye space. Under perspective, x and y are divided by the
 * depth. */
typedef MkBox MkProjectedBoundsFinder(const MkVertex *vertices, size_t count,
                                      const mat4s *model_view, bool is_perspective);
MK_DECLARE_KERNEL(MkProjectedBoundsFinder, mk_find_projected_bounds);
