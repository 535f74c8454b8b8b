// In its own space an ellipsoid is the unit sphere, and its outline a circle in a plane that faces
// the eye. This draws an octagon around that circle. Rays that start on it are short, so their
// arithmetic stays accurate however far off the eye is.

out vec2 across;           // the place in that plane
flat out vec2 ray;         // x: 1 / the eye's distance, in the sphere's space; y: see below
flat out vec3 axis_normal; // of the surface point that is nearest the eye

void main() {
    mat3 normals = mat3(normal_columns);
    vec3 centre = vec4(0.0, 0.0, 0.0, 1.0) * model_view_rows;
    vec3 axis = (perspective ? normalize(-centre) : vec3(0.0, 0.0, 1.0)) * normals;
    float stretch = normal_columns[0].w / length(axis); // eye-space length of a unit along the axis
    axis = normalize(axis);
    ray = perspective ? vec2(stretch / length(centre), 0.0) : vec2(0.0, stretch);

    const float STEP = 0.785398163; // an eighth of a turn
    float angle = float(gl_VertexID) * STEP;
    across = vec2(cos(angle), sin(angle)) * sqrt(1.0 - ray.x * ray.x) * (1.01 / cos(STEP / 2.0));
    vec3 u = normalize(cross(axis, abs(axis.y) < 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 corner = axis * ray.x + u * across.x + cross(axis, u) * across.y;

    place(corner);
    surface_normal = normals * corner;
    axis_normal = normals * axis;
    gl_Position.z = 0.0; // near and far apply to the surface, not to the octagon
}
