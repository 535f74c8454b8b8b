// In its own space an ellipsoid is the unit sphere, and its outline is a circle in a plane that
// faces the eye. This shader draws a square around that circle. Rays that start on the square are
// short, so their arithmetic stays accurate however far away the eye is.

// This is the position in that plane, in units of the circle's radius.
out vec2 across;
// Under perspective, x is 1 / the eye's distance in the sphere's space. In an orthographic view, y
// is the eye-space length of one unit along the view axis. The other component is 0.
flat out vec2 ray;
// These terms of the projection matrix are passed on because llvmpipe would read a uniform again
// for each pixel.
flat out vec2 depth_terms;
#if defined(FACETS) || defined(MAPS)
out vec3 start; // where the ray starts, in the sphere's space
flat out vec3 towards_eye;
#endif
#ifdef FACETS
flat out mat3 turn_normal;
#else
flat out vec3 axis_normal; // the normal at the surface point that is nearest the eye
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
#if defined(FACETS) || defined(MAPS)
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
