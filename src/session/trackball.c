#include "session/trackball.h"

#include "render/style.h"

static vec3s onto_ball(MkSize window, MkPoint point) {
    const double radius = mk_trackball_radius(window);
    const double x = (point.x - window.width / 2.0) / radius;
    const double y = (window.height / 2.0 - point.y) / radius;
    const double out = hypot(x, y);
    if (out >= 1)
        return mk_vec3((float)(x / out), (float)(y / out), 0);
    return mk_vec3((float)x, (float)y, (float)sqrt(1 - out * out));
}

versors mk_trackball_turn(MkSize window, MkPoint from, MkPoint to) {
    const vec3s a = onto_ball(window, from);
    const vec3s b = onto_ball(window, to);
    const vec3s axis = glms_vec3_cross(a, b);
    const float sine = glms_vec3_norm(axis);
    /* Points without a cross product are equal, or opposite on the rim, and then half a turn apart.
     */
    return glms_quatv(atan2f(sine, glms_vec3_dot(a, b)), sine > 0 ? axis : mk_vec3(0, 0, 1));
}
