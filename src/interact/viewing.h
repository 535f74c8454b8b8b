/* What a user has done to the camera. */
#pragma once

#include "scene/camera_plan.h"

#define MK_MOST_ZOOM 1000.0

typedef struct MkViewing {
    vec3s pan; /* in world space */
    double zoom;
    MkFollow follow;
} MkViewing;

/* Zooming narrows the lens, so the eye never ends up inside a part, or past the planes. */
MkCamera mk_viewing_apply(const MkViewing *viewing, MkCamera camera);
void mk_viewing_zoom(MkViewing *viewing, double factor);
