#include "render/camera.h"

#include "base/elementary.h"
#include "base/elementary_floats.h"
#include "base/text.h"

#include <cglm/struct/cam.h>

const char *const mk_projection_names[] = {"perspective", "orthographic", NULL};

typedef enum NamedCamera { AUTO, COURSE, FIT, FRONT, BACK, LEFT, RIGHT, TOP, ISO } NamedCamera;

const char *const mk_camera_names[] = {"auto", "course", "fit", "front", "back",
                                       "left", "right",  "top", "iso",   NULL};

MkCamera mk_camera_course(void) {
    return (MkCamera){
        .target = {{0, 0, -1}}, .up = {{0, 1, 0}}, .fov = 60, .near = 0.1F, .far = 100};
}

MkCameraRequest mk_camera_request_exact(const MkCamera *camera) {
    const unsigned lens = camera->projection == MK_PERSPECTIVE ? MK_CAMERA_FOV : MK_CAMERA_HEIGHT;
    return (MkCameraRequest){.stated = MK_CAMERA_EYE | MK_CAMERA_TARGET | MK_CAMERA_UP |
                                       MK_CAMERA_NEAR | MK_CAMERA_FAR | lens,
                             .camera = *camera};
}

bool mk_camera_request_named(const char *name, MkCameraRequest *request) {
    const int index = mk_word_index(mk_camera_names, name);
    if (index < 0)
        return false;
    const MkCamera course = mk_camera_course();
    *request = (MkCameraRequest){.stated = MK_CAMERA_FIT};
    switch ((NamedCamera)index) {
    case AUTO: request->stated = 0; break;
    case COURSE: *request = mk_camera_request_exact(&course); break;
    case FIT:
    case FRONT: break;
    case BACK: request->azimuth = 180; break;
    case LEFT: request->azimuth = 270; break;
    case RIGHT: request->azimuth = 90; break;
    case TOP: request->elevation = 90; break;
    case ISO:
        request->azimuth = 45;
        request->elevation = mk_atan2(M_SQRT1_2, 1) / mk_radians(1); /* along a cube's diagonal */
        request->camera.projection = MK_ORTHOGRAPHIC;
        break;
    }
    return true;
}

void mk_camera_request_face(MkCameraRequest *request, double facing) {
    request->azimuth += request->has_fixed_azimuth ? 0 : facing;
    request->has_fixed_azimuth = true;
}

const char *const mk_facing_names[] = {"+z", "+x", "-z", "-x", NULL};

bool mk_facing_parse(const char *text, double *degrees) {
    const int side = mk_word_index(mk_facing_names,
                                   mk_phrase("%s%s", text[0] && !text[1] ? "+" : "", text).text);
    *degrees = 90.0 * side;
    return side >= 0 || (mk_parse_number(text, degrees) && fabs(*degrees) <= 360);
}

/* cglm's lookat is not used, because it fails on short vectors, as mk_with_length explains. */
mat4s mk_camera_view(const MkCamera *camera) {
    const vec3s forward = mk_normalize(glms_vec3_sub(camera->target, camera->eye));
    const vec3s right = mk_normalize(glms_vec3_cross(forward, camera->up));
    const vec3s up = glms_vec3_cross(right, forward);
    return glms_mat4_transpose(
        (mat4s){.col = {
                    glms_vec4(right, -glms_vec3_dot(right, camera->eye)),
                    glms_vec4(up, -glms_vec3_dot(up, camera->eye)),
                    glms_vec4(glms_vec3_negate(forward), glms_vec3_dot(forward, camera->eye)),
                    glms_vec4(glms_vec3_zero(), 1),
                }});
}

bool mk_camera_is_far_off(const MkCamera *camera) {
    return mk_is_far_off(camera->eye, glms_vec3_distance(camera->eye, camera->target));
}

float mk_camera_min_distance(vec3s target) {
    /* Rounding the eye then turns the line of sight by a few degrees at most. */
    return fmaxf(16 * FLT_EPSILON * glms_vec3_norm(target), 2 * MK_CAMERA_MIN_DISTANCE);
}

/* cglm's takes its tangent from the C library. */
static mat4s perspective(const MkCamera *camera, float aspect) {
    const float focal_length = 1 / mk_tanf((float)mk_radians(camera->fov) / 2);
    const float scale = 1 / (camera->near - camera->far);
    return (mat4s){{{focal_length / aspect, 0, 0, 0},
                    {0, focal_length, 0, 0},
                    {0, 0, (camera->near + camera->far) * scale, -1},
                    {0, 0, 2 * camera->near * camera->far * scale, 0}}};
}

mat4s mk_camera_projection(const MkCamera *camera, MkSize size) {
    const float aspect = (float)size.width / (float)size.height;
    if (camera->projection == MK_PERSPECTIVE)
        return perspective(camera, aspect);
    const float top = camera->height / 2;
    return glms_ortho(-top * aspect, top * aspect, -top, top, camera->near, camera->far);
}

bool mk_camera_project(const MkCamera *camera, MkSize size, vec3s world, vec2s *pixel) {
    const mat4s view = mk_camera_view(camera);
    const vec4s in_eye_space =
        mk_camera_is_far_off(camera)
            ? glms_vec4(mk_transform_vector(&view, glms_vec3_sub(world, camera->eye)), 1)
            : mk_mat4_mulv(view, glms_vec4(world, 1));
    if (in_eye_space.z >= 0)
        return false;
    const vec4s clip = mk_mat4_mulv(mk_camera_projection(camera, size), in_eye_space);
    pixel->x = (1 + clip.x / clip.w) / 2 * (float)size.width;
    pixel->y = (1 - clip.y / clip.w) / 2 * (float)size.height;
    return isfinite(pixel->x) && isfinite(pixel->y);
}
