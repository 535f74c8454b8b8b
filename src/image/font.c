#include "image/font.h"

#include "base/source.h"
#include "base/text.h"

#include <math.h>

/* It is compiled here, because Debian's build fuses its arithmetic on some processors. */
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb/stb_truetype.h>

enum { ELLIPSIS = 0x2026 };

typedef struct Pen {
    stbtt_fontinfo font;
    float scale;
    float x;
    int baseline;
} Pen;

static Pen pen_of_height(float height) {
    Pen pen = {0};
    stbtt_InitFont(&pen.font, (const unsigned char *)mk_embedded_find(NULL, "DejaVuSans")->data, 0);
    pen.scale = stbtt_ScaleForPixelHeight(&pen.font, height);
    return pen;
}

static int next_character(const char **text) {
    const uint32_t character = mk_utf8_next(text);
    return character < ' ' ? ' ' : (int)character;
}

static float advance_of(const Pen *pen, int character) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&pen->font, character, &advance, NULL);
    return (float)advance * pen->scale;
}

static float measure(const Pen *pen, const char *text) {
    float width = 0;
    while (*text)
        width += advance_of(pen, next_character(&text));
    return width;
}

int mk_text_width(const char *text, float height) {
    const Pen pen = pen_of_height(height);
    return (int)ceilf(measure(&pen, text));
}

static void draw_character(MkImage *image, Pen *pen, int character, MkColor color) {
    const float whole = floorf(pen->x);
    MkRect glyph = {0};
    unsigned char *coverage = stbtt_GetCodepointBitmapSubpixel(
        &pen->font, pen->scale, pen->scale, pen->x - whole, 0, character, &glyph.width,
        &glyph.height, &glyph.x, &glyph.y);
    for (int y = 0; coverage && y < glyph.height; y++)
        for (int x = 0; x < glyph.width; x++)
            mk_image_blend(image, (int)whole + glyph.x + x, pen->baseline + glyph.y + y, color,
                           (float)coverage[y * glyph.width + x] / 255);
    stbtt_FreeBitmap(coverage, NULL);
    pen->x += advance_of(pen, character);
}

void mk_draw_text(MkImage *image, MkRect box, const char *text, MkTextStyle style) {
    Pen pen = pen_of_height(style.height);
    int ascent = 0;
    stbtt_GetFontVMetrics(&pen.font, &ascent, NULL, NULL);
    pen.baseline =
        box.y + (int)lroundf(((float)box.height - style.height) / 2 + (float)ascent * pen.scale);

    const float spare = (float)box.width - measure(&pen, text);
    pen.x = (float)box.x + (style.align == MK_ALIGN_CENTRE && spare > 0 ? floorf(spare / 2) : 0);
    const float last =
        spare >= 0 ? INFINITY : (float)(box.x + box.width) - advance_of(&pen, ELLIPSIS);
    while (*text && pen.x <= last) {
        const int character = next_character(&text);
        const bool fits = pen.x + advance_of(&pen, character) <= last;
        draw_character(image, &pen, fits ? character : ELLIPSIS, style.color);
    }
}
