#include "render/style.h"

const char *const mk_look_names[] = {"course", "studio", NULL};
const char *const mk_spheres_names[] = {"mesh", "exact", NULL};
const char *const mk_pass_names[] = {"color", "id", "depth", "normal", NULL};

MkStyle mk_style_of_look(MkLook look) {
    if (look == MK_LOOK_STUDIO)
        return (MkStyle){.look = look,
                         .background = {0xF2, 0xF1, 0xEE, 255},
                         .aa = 2,
                         .spheres = MK_SPHERES_EXACT,
                         .light = 1};
    return (MkStyle){.look = look,
                     .background = {89, 89, 89, 255},
                     .aa = 1,
                     .spheres = MK_SPHERES_MESH,
                     .light = 1};
}

MkStyle mk_style_for_pass(MkStyle style, MkPass pass) {
    style.pass = pass;
    if (pass != MK_PASS_COLOR) {
        style.aa = 1;
        style.circle = false;
        style.background = (MkColor){.a = pass == MK_PASS_DEPTH ? 0 : 255};
    }
    return style;
}

MkPixelFormat mk_style_pixel_format(const MkStyle *style) {
    if (style->pass == MK_PASS_DEPTH)
        return MK_PIXELS_FLOAT;
    return style->background.a == 255 ? MK_PIXELS_RGB : MK_PIXELS_RGBA;
}
