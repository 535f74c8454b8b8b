#include "jobs/sheet/canvas.h"

#include "base/path.h"
#include "documents/json/json_out.h"
#include "image/font.h"
#include "image/picture_file.h"
#include "image/shapes.h"
#include "jobs/sheet/manifest.h"

#include <string.h>

/* This is the height of text, as a fraction of the height of a caption's or the title's band. */
static const float LETTER_HEIGHT = 0.66F;

/* Chooses a text colour that contrasts with the background. What will lie behind a transparent
 * sheet is unknown, so that gets middle grey, which shows on most things. */
static MkColor text_color_for(MkColor background) {
    if (background.a == 0)
        return (MkColor){120, 120, 120, 255};
    return background.r + 2 * background.g + background.b > 4 * 140 ? (MkColor){58, 62, 70, 255}
                                                                    : (MkColor){240, 240, 240, 255};
}

bool mk_canvas_init(MkCanvas *canvas, const MkCountArray *runs, MkSize cell, MkColor background,
                    bool is_gallery, const MkLayoutSettings *settings, MkDiag *diag) {
    *canvas = (MkCanvas){.settings = settings, .text_color = text_color_for(background)};
    const MkLayout *layout = &canvas->layout;
    if (!mk_array_check(runs, diag) ||
        !mk_layout(&canvas->layout, runs, cell, MK_VALUE_OR(settings->labels, is_gallery), settings,
                   diag) ||
        !mk_image_reshape(&canvas->image, layout->size,
                          background.a == 255 ? MK_PIXELS_RGB : MK_PIXELS_RGBA, diag))
        return false;
    mk_image_clear(&canvas->image, background);
    if (settings->title)
        mk_draw_text(&canvas->image,
                     (MkRect){0, layout->padding, layout->size.width, layout->title_height},
                     settings->title,
                     (MkTextStyle){(float)layout->title_height * LETTER_HEIGHT * 0.85F,
                                   canvas->text_color, MK_ALIGN_CENTRE});
    return true;
}

/* A long caption shrinks a little before it is cut short. */
static void draw_caption(MkCanvas *canvas, MkRect place, const char *text) {
    const MkRect box = {place.x + 2, place.y + place.height, place.width - 4,
                        canvas->layout.caption_height};
    const float usual = (float)box.height * LETTER_HEIGHT;
    const float fitting = usual * (float)box.width / (float)(mk_text_width(text, usual) + 1);
    mk_draw_text(
        &canvas->image, box, text,
        (MkTextStyle){fmaxf(fminf(usual, fitting), 11), canvas->text_color, MK_ALIGN_CENTRE});
}

void mk_canvas_add(MkCanvas *canvas, const json_t *row, const MkImage *cell) {
    const json_t *sheet = json_object_get(row, "sheet");
    if (canvas->column == canvas->layout.columns ||
        (canvas->column > 0 && mk_row_integer(sheet, "run") != canvas->run)) {
        canvas->row++;
        canvas->column = 0;
    }
    canvas->run = mk_row_integer(sheet, "run");
    const MkRect place = mk_layout_cell(&canvas->layout, canvas->row, canvas->column++);
    mk_image_paste(&canvas->image, cell, place.x, place.y);
    if (canvas->layout.caption_height > 0)
        draw_caption(canvas, place,
                     *mk_row_text(sheet, "caption") ? mk_row_text(sheet, "caption")
                                                    : mk_row_text(row, "puppet"));
    if (canvas->settings->atlas)
        mk_atlas_add(&canvas->atlas, row, place);
}

bool mk_canvas_save(const MkCanvas *canvas, const char *path, MkDiag *diag) {
    const char *atlas = canvas->settings->atlas;
    MkOutputs outputs = {0};
    MkBuffer text = {0};
    bool ok = mk_picture_add(&outputs, path, &canvas->image, diag);
    if (ok && atlas) {
        mk_json_write(mk_atlas_to_json(&canvas->atlas,
                                       mk_path_relative(path, mk_path_folder(atlas).text).text,
                                       canvas->layout.size),
                      &text);
        ok = mk_outputs_add(&outputs, atlas, &text, diag);
    }
    mk_buffer_free(&text);
    return mk_outputs_finish(&outputs, ok, diag);
}

void mk_canvas_free(MkCanvas *canvas) {
    mk_image_free(&canvas->image);
    mk_atlas_free(&canvas->atlas);
}

/* Returns how many bytes of the text go on the next line: as many whole words as fit in the width,
 * but at least one. */
static int line_length(const char *text, float height, int width) {
    int length = (int)strcspn(text, " ");
    while (text[length]) {
        const int longer = length + 1 + (int)strcspn(text + length + 1, " ");
        if (mk_text_width(mk_phrase("%.*s", longer, text).text, height) > width)
            break;
        length = longer;
    }
    return length;
}

bool mk_paint_error_cell(const char *error_message, MkSize size, MkImage *image, MkDiag *diag) {
    const MkColor red = {190, 30, 40, 255};
    if (!mk_image_reshape(image, size, MK_PIXELS_RGB, diag))
        return false;
    mk_image_clear(image, red);
    mk_draw_box(image, (MkRect){2, 2, size.width - 4, size.height - 4},
                (MkColor){253, 236, 234, 255});

    const float height = fmaxf(11, (float)size.width / 17);
    MkRect line = {6, size.height / 4, size.width - 12, (int)(height * 1.3F)};
    mk_draw_text(image, line, "failed to load", (MkTextStyle){height * 1.3F, red, MK_ALIGN_CENTRE});
    for (line.y += 2 * line.height; *error_message && line.y + line.height < size.height;
         line.y += line.height) {
        const int length = line_length(error_message, height, line.width);
        mk_draw_text(image, line, mk_phrase("%.*s", length, error_message).text,
                     (MkTextStyle){height, {70, 40, 40, 255}, MK_ALIGN_CENTRE});
        error_message += length + (error_message[length] == ' ');
    }
    return true;
}
