/* Cameras: as users ask for them, and as they come out once everything is known. */
#pragma once

#include "base/maths.h"
#include "image/image.h"

typedef enum MkProjection { MK_PERSPECTIVE, MK_ORTHOGRAPHIC } MkProjection;

/* In the order of MkProjection, then NULL. */
extern const char *const mk_projection_names[];

/* An eye nearer to its target than this has no direction to look in. */
#define MK_CAMERA_LEAST_DISTANCE 1e-12F

typedef struct MkCamera {
    vec3s eye, target, up;
    MkProjection projection;
    float fov;    /* vertical, in degrees */
    float height; /* of an orthographic view, in world units */
    float near, far;
} MkCamera;

/* What a request states; the rest is chosen to suit the puppet. */
typedef enum MkCameraField {
    MK_CAMERA_FIT = 1 << 0, /* no value, but sets a request apart from `auto` */
    MK_CAMERA_EYE = 1 << 1,
    MK_CAMERA_TARGET = 1 << 2,
    MK_CAMERA_UP = 1 << 3,
    MK_CAMERA_FOV = 1 << 4,
    MK_CAMERA_HEIGHT = 1 << 5,
    MK_CAMERA_NEAR = 1 << 6,
    MK_CAMERA_FAR = 1 << 7,
} MkCameraField;

/* Zero is `auto`. Without an eye, the view is fitted from the azimuth and elevation. */
typedef struct MkCameraRequest {
    unsigned stated; /* MkCameraField bits */
    MkCamera camera;
    double azimuth, elevation; /* degrees; azimuth 0 looks from +z and 90 from +x */
} MkCameraRequest;

/* "auto", "course", "fit", "front"..., then NULL. */
extern const char *const mk_camera_names[];

/* False if it is none of mk_camera_names. */
bool mk_camera_request_named(const char *name, MkCameraRequest *request);

MkCamera mk_camera_course(void);

/* A request for exactly this camera. */
MkCameraRequest mk_camera_request_exact(const MkCamera *camera);

/* World space to eye space, where the camera looks down -z. */
mat4s mk_camera_view(const MkCamera *camera);

/* Eye space to clip space. */
mat4s mk_camera_projection(const MkCamera *camera, MkSize size);

/* Where a point falls, in pixels from the top left. False if it is not in front of the eye. */
bool mk_camera_project(const MkCamera *camera, MkSize size, vec3s world, vec2s *pixel);
