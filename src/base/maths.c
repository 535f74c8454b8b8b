#include "base/maths.h"

#include "base/limits.h"

const char *const mk_axis_names[] = {"x", "y", "z", NULL};

void mk_sincos_degrees(double degrees, float *sine, float *cosine) {
    const double turned = fmod(degrees, 360);
    const bool square = fmod(turned, 90) == 0;
    const double s = sin(mk_radians(turned));
    const double c = cos(mk_radians(turned));
    *sine = (float)(square ? round(s) : s);
    *cosine = (float)(square ? round(c) : c);
}

mat4s mk_rotation(MkAxis axis, double degrees) {
    float sine;
    float cosine;
    mk_sincos_degrees(degrees, &sine, &cosine);
    const int u = ((int)axis + 1) % 3;
    const int v = ((int)axis + 2) % 3;
    mat4s rotation = glms_mat4_identity();
    rotation.raw[u][u] = rotation.raw[v][v] = cosine;
    rotation.raw[u][v] = sine;
    rotation.raw[v][u] = -sine;
    return rotation;
}

/* This is Rodrigues' formula, arranged so that nothing is rounded if the axis is x, y or z. */
mat4s mk_rotation_about(vec3s axis, double degrees) {
    float sine;
    float cosine;
    mk_sincos_degrees(degrees, &sine, &cosine);
    mat4s rotation = glms_mat4_identity();
    for (MkAxis column = 0; column < MK_AXIS_COUNT; column++) {
        const vec3s unit = mk_axis_vector(column);
        const vec3s along = glms_vec3_scale(axis, axis.raw[column]);
        const vec3s turned = mk_along(mk_along(along, glms_vec3_sub(unit, along), cosine),
                                      glms_vec3_cross(axis, unit), sine);
        rotation.col[column] = glms_vec4(turned, 0);
    }
    return rotation;
}

mat4s mk_rotation_xyz(const double degrees[MK_AXIS_COUNT]) {
    mat4s rotation = glms_mat4_identity();
    for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++)
        if (degrees[axis] != 0)
            rotation = glms_mat4_mul(rotation, mk_rotation(axis, degrees[axis]));
    return rotation;
}

mat4s mk_translation(vec3s offset) {
    mat4s translation = glms_mat4_identity();
    translation.col[3] = glms_vec4(offset, 1);
    return translation;
}

mat4s mk_scaling(vec3s factors) {
    mat4s scaling = glms_mat4_identity();
    for (int i = 0; i < 3; i++)
        scaling.raw[i][i] = factors.raw[i];
    return scaling;
}

bool mk_matrix_is_sane(const mat4s *matrix) {
    for (int i = 0; i < 16; i++)
        if (!(fabsf(matrix->raw[i / 4][i % 4]) <= MK_MAX_MAGNITUDE))
            return false;
    return true;
}

/* Doubles, because products of three small floats underflow. */
typedef struct Wide {
    double x, y, z;
} Wide;

static Wide widen(vec4s column) {
    return (Wide){column.x, column.y, column.z};
}

static double wide_dot(Wide a, Wide b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Wide wide_cross(Wide a, Wide b) {
    return (Wide){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vec3s narrow(Wide vector, double scale) {
    return mk_vec3((float)(vector.x * scale), (float)(vector.y * scale), (float)(vector.z * scale));
}

MkDistortion mk_distortion(const mat4s *matrix) {
    const Wide x = widen(matrix->col[0]);
    const Wide y = widen(matrix->col[1]);
    const Wide z = widen(matrix->col[2]);
    const Wide yz = wide_cross(y, z);
    const Wide zx = wide_cross(z, x);
    const Wide xy = wide_cross(x, y);
    const double area = wide_dot(yz, yz) + wide_dot(zx, zx) + wide_dot(xy, xy);
    const double determinant = wide_dot(x, yz);
    const float reach = (float)sqrt(wide_dot(x, x) + wide_dot(y, y) + wide_dot(z, z));
    if (!(area > 0))
        return (MkDistortion){.reach = reach};
    const double scale = (determinant < 0 ? -1 : 1) / sqrt(area);
    return (MkDistortion){.normals = {narrow(yz, scale), narrow(zx, scale), narrow(xy, scale)},
                          .thickness = (float)(determinant * scale),
                          .reach = reach,
                          .has_area = true,
                          .mirrors = determinant < 0};
}

MkInverse mk_inverse(mat4s matrix) {
    const MkDistortion given = mk_distortion(&matrix);
    const float least = given.reach * 1e-5F;
    if (!given.has_area || given.thickness >= least)
        return (MkInverse){given, mk_column(&matrix, 3)};
    /* A flat transform's normals take the lost direction to the one in which it has no extent. */
    for (int i = 0; i < 3; i++)
        matrix.col[i] = glms_vec4(mk_along(mk_column(&matrix, i), given.normals[i], least), 0);
    return (MkInverse){mk_distortion(&matrix), mk_column(&matrix, 3)};
}

vec3s mk_untransform(const MkInverse *inverse, vec3s point) {
    const vec3s offset = glms_vec3_sub(point, inverse->origin);
    vec3s local;
    for (int i = 0; i < 3; i++)
        local.raw[i] =
            glms_vec3_dot(inverse->distortion.normals[i], offset) / inverse->distortion.thickness;
    return local;
}

/* Gershgorin's bound, which is exact for turns and for scalings before them. A looser one would
 * grow with each level of a tree. */
float mk_most_stretch(const mat4s *matrix) {
    float most = 0;
    for (int i = 0; i < 3; i++) {
        float sum = 0;
        for (int j = 0; j < 3; j++)
            sum += fabsf(glms_vec3_dot(mk_column(matrix, i), mk_column(matrix, j)));
        most = fmaxf(most, sum);
    }
    return sqrtf(most);
}
