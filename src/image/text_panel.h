/* Draws lines of text on a dark background, in a corner of a picture. */
#pragma once

#include "image/image.h"

typedef struct MkPanelLine {
    MkPhrase text;
    bool is_highlighted;
} MkPanelLine;

enum { MK_MAX_PANEL_LINES = 9 };

typedef struct MkTextPanel {
    MkPanelLine lines[MK_MAX_PANEL_LINES];
    int count;
} MkTextPanel;

typedef enum MkCorner { MK_TOP_LEFT, MK_BOTTOM_LEFT } MkCorner;

/* In a small picture the text shrinks and loses lines, so that the figure stays visible. A picture
 * too small for one line is left as it is. */
void mk_draw_text_panel(MkImage *image, MkCorner corner, const MkTextPanel *panel);
