#include "interact/viewing.h"

MkCamera mk_viewing_apply(const MkViewing *viewing, MkCamera camera) {
    camera.eye = glms_vec3_add(camera.eye, viewing->pan);
    camera.target = glms_vec3_add(camera.target, viewing->pan);
    if (viewing->zoom != 1) {
        camera.fov = (float)mk_clamp(
            2 * atan(tan(mk_radians(camera.fov) / 2) / viewing->zoom) / mk_radians(1), 0.01, 179);
        camera.height /= (float)viewing->zoom;
    }
    return camera;
}

void mk_viewing_zoom(MkViewing *viewing, double factor) {
    viewing->zoom = mk_clamp(viewing->zoom * factor, 1 / MK_MOST_ZOOM, MK_MOST_ZOOM);
}
