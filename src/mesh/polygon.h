/* Cuts a polygon, convex or not, into triangles. */
#pragma once

#include "mesh/mesh.h"

/* Points the way that the polygon faces. Its length is twice the area. */
vec3s mk_polygon_normal(const vec3s *corners, size_t count);

/* Adds count - 2 triangles, whose indices are `first` plus the corners' own. `count` is from 3 to
 * MK_MAX_POLYGON_CORNERS. */
void mk_polygon_triangulate(const vec3s *corners, size_t count, uint32_t first,
                            MkMeshBuilder *builder);
