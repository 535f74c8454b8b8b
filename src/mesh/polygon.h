/* Cuts a polygon, convex or not, into triangles. */
#pragma once

#include "mesh/mesh.h"

/* Returns a normal whose length is twice the polygon's area. */
vec3s mk_polygon_normal(const vec3s *corners, size_t count);

/* Adds from 1 to count - 2 triangles. Corner i must be the builder's vertex `first` + i, and
 * `count` must be from 3 to MK_MAX_POLYGON_CORNERS. */
void mk_polygon_triangulate(const vec3s *corners, size_t count, uint32_t first,
                            MkMeshBuilder *builder);
