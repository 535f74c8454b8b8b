#include "session/trackball.h"

#include "base/elementary.h"
#include "base/elementary_floats.h"
#include "render/style.h"

static vec3s project_onto_sphere(MkSize window, MkPoint point) {
    const double radius = mk_trackball_radius(window);
    const double x = (point.x - window.width / 2.0) / radius;
    const double y = (window.height / 2.0 - point.y) / radius;
    const double distance = mk_hypot(x, y);
    if (distance >= 1)
        return mk_vec3((float)(x / distance), (float)(y / distance), 0);
    return mk_vec3((float)x, (float)y, (float)sqrt(1 - distance * distance));
}

versors mk_trackball_turn(MkSize window, MkPoint from, MkPoint to) {
    const vec3s a = project_onto_sphere(window, from);
    const vec3s b = project_onto_sphere(window, to);
    const vec3s axis = glms_vec3_cross(a, b);
    const float sine = glms_vec3_norm(axis);
    /* If the cross product is nearly zero, the points are equal or lie opposite each other on the
     * rim. The rotation is then none or half a turn, about the z axis. */
    return mk_quat_about(sine > FLT_EPSILON ? axis : mk_vec3(0, 0, 1),
                         mk_atan2f(sine, glms_vec3_dot(a, b)));
}
