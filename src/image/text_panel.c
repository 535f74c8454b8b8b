#include "image/text_panel.h"

#include "image/font.h"
#include "image/shapes.h"

#include <math.h>

static const MkColor BACKGROUND = {20, 22, 28, 215};
static const MkColor PLAIN_TEXT = {240, 240, 240, 255};
static const MkColor HIGHLIGHTED_TEXT = {255, 205, 80, 255};

/* These are heights of text, in pixels. Anything below the smallest cannot be read. */
enum { USUAL_TEXT_HEIGHT = 13, SMALLEST_TEXT_HEIGHT = 8 };

/* A picture this high has room for the longest panel, and for the figure beside it. */
enum { ROOMY_PICTURE_HEIGHT = 200 };

typedef struct Layout {
    float text_height;
    int pitch; /* from one line to the next */
    int gap;   /* around the panel, and between its edge and the text */
    int line_count;
} Layout;

static Layout layout_of(float text_height, float gap, int line_count) {
    return (Layout){text_height, (int)(text_height * 1.25F), (int)gap, line_count};
}

/* The first line must be whole. The others may end in an ellipsis. */
static bool fits(Layout layout, const MkTextPanel *panel, MkSize room) {
    return layout.line_count * layout.pitch + 2 * layout.gap <= room.height &&
           mk_text_width(panel->lines[0].text.text, layout.text_height) + 4 * layout.gap <=
               room.width;
}

/* If the usual layout would hide the figure, the text shrinks and then loses lines, until it takes
 * a third of the picture's height. A single line may take nearly half. */
static Layout choose_layout(const MkImage *image, const MkTextPanel *panel) {
    const float usual = fmaxf(USUAL_TEXT_HEIGHT, (float)image->height / 44);
    const int most =
        image->height >= ROOMY_PICTURE_HEIGHT ? image->height : image->height * 45 / 100;
    Layout layout = layout_of(usual, usual / 2, panel->count);
    if (fits(layout, panel, (MkSize){image->width, most}))
        return layout;

    const MkSize room = {image->width, image->height / 3};
    for (int height = (int)usual; height >= SMALLEST_TEXT_HEIGHT; height--) {
        layout = layout_of((float)height, (float)height / 5, panel->count);
        if (fits(layout, panel, room))
            return layout;
    }
    const int lines_in_room = (room.height - 2 * layout.gap) / layout.pitch;
    const bool has_room_for_one =
        layout.pitch + 2 * layout.gap <= most && image->width >= 2 * SMALLEST_TEXT_HEIGHT;
    layout.line_count = has_room_for_one ? (int)fmin(fmax(lines_in_room, 1), panel->count) : 0;
    return layout;
}

/* Returns the line to show in a row. If lines are dropped, a highlighted last line takes the last
 * row, unless that is the only one. */
static const MkPanelLine *line_in_row(const MkTextPanel *panel, Layout layout, int row) {
    const MkPanelLine *last = &panel->lines[panel->count - 1];
    return row > 0 && row == layout.line_count - 1 && last->is_highlighted ? last
                                                                           : &panel->lines[row];
}

void mk_draw_text_panel(MkImage *image, MkCorner corner, const MkTextPanel *panel) {
    const Layout layout = choose_layout(image, panel);
    const int count = layout.line_count;
    const int pitch = layout.pitch;
    const int gap = layout.gap;
    if (count == 0)
        return;
    const int top = corner == MK_TOP_LEFT ? gap : image->height - count * pitch - 2 * gap;
    int width = 0;
    for (int i = 0; i < count; i++)
        width = (int)fmax(
            width, mk_text_width(line_in_row(panel, layout, i)->text.text, layout.text_height));
    width = (int)fmin(width, image->width - 4 * gap);

    mk_draw_box(image, (MkRect){gap, top, width + 2 * gap, count * pitch + gap}, BACKGROUND);
    for (int i = 0; i < count; i++) {
        const MkPanelLine *line = line_in_row(panel, layout, i);
        const MkColor color = line->is_highlighted ? HIGHLIGHTED_TEXT : PLAIN_TEXT;
        mk_draw_text(image, (MkRect){2 * gap, top + gap / 2 + i * pitch, width, pitch},
                     line->text.text, (MkTextStyle){layout.text_height, color, MK_ALIGN_LEFT});
    }
}
