/* Chooses whatever a camera request leaves open, so that the puppet is in view. */
#pragma once

#include "render/camera.h"
#include "render/draw_list.h"

/* How much room a fitted view leaves: the picture's size over the figure's. */
#define MK_MARGIN_SNUG 1.08F
#define MK_MARGIN_ROOMY 1.5F

/* Gathers how far the figure reaches as seen from one direction, over any number of poses. */
typedef struct MkFraming {
    MkCameraRequest request;
    float aspect, margin;
    vec3s axes[3];        /* right, up and back */
    vec3s directions[10]; /* both ways along each axis, then out through each side of the view */
    float reach[10];
} MkFraming;

MkFraming mk_framing(const MkCameraRequest *request, MkSize size, float margin);
void mk_framing_add(MkFraming *framing, const MkDrawList *list);

/* One camera for each direction, all with the same target, distance and scale. The framings must
 * come from requests that differ only in azimuth. */
void mk_framing_cameras(const MkFraming *framings, size_t count, MkCamera *cameras);

/* All three steps for one pose and one direction. */
MkCamera mk_frame_figure(const MkCameraRequest *request, const MkDrawList *list, MkSize size,
                         float margin);

typedef struct MkBoundingSphere {
    vec3s centre;
    float radius;
} MkBoundingSphere;

/* A ball looks the same from every side, so a figure in it keeps its scale. It is loose enough to
 * need little margin. */
MkCamera mk_frame_sphere(const MkCameraRequest *request, MkBoundingSphere ball, MkSize size);

/* Enlarges it to hold the items. */
void mk_sphere_include(MkBoundingSphere *ball, const MkDrawList *list);

/* Whether everything lies wholly in a perspective camera's view. */
bool mk_camera_sees_all(const MkCamera *camera, const MkDrawList *list, MkSize size);

/* In world space. */
MkBox mk_figure_bounds(const MkDrawList *list);

static inline vec3s mk_figure_centre(const MkDrawList *list) {
    return mk_box_centre(mk_figure_bounds(list));
}
