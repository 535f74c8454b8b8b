// In its own space an ellipsoid is the unit sphere, and its outline a circle in a plane that faces
// the eye. This draws a square around that circle. Rays that start on it are short, so their
// arithmetic stays accurate however far off the eye is.

out vec2 across;   // the place in that plane, where the circle's radius is 1
flat out vec2 ray; // x: 1 / the eye's distance, in the sphere's space; y: see below
flat out vec2 depth_terms; // of the projection: llvmpipe reads a uniform once for each pixel
#if defined(FACETS) || defined(TEXTURE)
out vec3 start; // in the sphere's space
flat out vec3 towards_eye;
#endif
#ifdef FACETS
flat out mat3 turn_normal;
#else
flat out vec3 axis_normal; // of the surface point that is nearest the eye
#endif

void main() {
    mat3 normals = mat3(normal_columns);
    vec3 centre = vec4(0.0, 0.0, 0.0, 1.0) * model_view_rows;
    vec3 axis = (PERSPECTIVE ? normalize(-centre) : vec3(0.0, 0.0, 1.0)) * normals;
    float stretch = normal_columns[0].w / length(axis); // eye-space length of a unit along the axis
    axis = normalize(axis);
    ray = PERSPECTIVE ? vec2(stretch / length(centre), 0.0) : vec2(0.0, stretch);
    depth_terms = vec2(projection[2].z, projection[3].z);

    across = (vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5) * 2.02;
    vec2 side = across * sqrt(1.0 - ray.x * ray.x);
    vec3 u = normalize(cross(axis, abs(axis.y) < 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 corner = axis * ray.x + u * side.x + cross(axis, u) * side.y;
    place(corner);
    gl_Position.z = 0.0; // near and far apply to the surface, not to the square
#if defined(FACETS) || defined(TEXTURE)
    start = corner;
    towards_eye = axis;
#endif
#ifdef FACETS
    turn_normal = normals;
#else
    surface_normal = normals * corner;
    axis_normal = normals * axis;
#endif
}
