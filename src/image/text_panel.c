#include "image/text_panel.h"

#include "image/font.h"
#include "image/shapes.h"

#include <math.h>

static const MkColor BACKGROUND = {20, 22, 28, 215};
static const MkColor PLAIN_TEXT = {240, 240, 240, 255};
static const MkColor HIGHLIGHTED_TEXT = {255, 205, 80, 255};

void mk_draw_text_panel(MkImage *image, MkCorner corner, const MkTextPanel *panel) {
    const MkPanelLine *lines = panel->lines;
    const int count = panel->count;
    const float height = fmaxf(13, (float)image->height / 44);
    const int pitch = (int)(height * 1.25F);
    const int gap = (int)(height / 2);
    const int top = corner == MK_TOP_LEFT ? gap : image->height - count * pitch - 2 * gap;
    int width = 0;
    for (int i = 0; i < count; i++)
        width = (int)fmax(width, mk_text_width(lines[i].text.text, height));
    width = (int)fmin(width, image->width - 4 * gap);

    mk_draw_box(image, (MkRect){gap, top, width + 2 * gap, count * pitch + gap}, BACKGROUND);
    for (int i = 0; i < count; i++)
        mk_draw_text(image, (MkRect){2 * gap, top + gap / 2 + i * pitch, width, pitch},
                     lines[i].text.text,
                     (MkTextStyle){height, lines[i].is_highlighted ? HIGHLIGHTED_TEXT : PLAIN_TEXT,
                                   MK_ALIGN_LEFT});
}
