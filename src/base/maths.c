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

MkDistortion mk_distortion(const mat4s *matrix) {
    /* Doubles, because products of three small floats underflow. */
    double cofactors[3][3];
    double area = 0;
    double length = 0;
    double determinant = 0;
    for (int i = 0; i < 3; i++) {
        const float *a = matrix->raw[(i + 1) % 3];
        const float *b = matrix->raw[(i + 2) % 3];
        for (int j = 0; j < 3; j++) {
            const int u = (j + 1) % 3;
            const int v = (j + 2) % 3;
            cofactors[i][j] = (double)a[u] * b[v] - (double)a[v] * b[u];
            area += cofactors[i][j] * cofactors[i][j];
            length += (double)matrix->raw[i][j] * matrix->raw[i][j];
        }
        determinant += matrix->raw[i][0] * cofactors[i][0];
    }

    MkDistortion distortion = {
        .reach = (float)sqrt(length), .has_area = area > 0, .mirrors = determinant < 0};
    if (!distortion.has_area)
        return distortion;
    const double scale = (distortion.mirrors ? -1 : 1) / sqrt(area);
    for (int i = 0; i < 9; i++)
        distortion.normals[i / 3].raw[i % 3] = (float)(cofactors[i / 3][i % 3] * scale);
    distortion.thickness = (float)(determinant * scale);
    return distortion;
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
