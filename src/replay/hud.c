#include "replay/hud.h"

#include "image/lettering.h"
#include "image/shapes.h"

static const MkColor PLATE = {20, 22, 28, 215};
static const MkColor PLAIN = {240, 240, 240, 255};
static const MkColor ALERT = {255, 205, 80, 255};

void mk_hud_draw(const MkSession *session, MkImage *image) {
    const MkPhrase lines[] = {
        mk_phrase("mode: %s", mk_mode_names[session->mode]),
        mk_phrase("selected: %s",
                  mk_describe_selection(session->setup.rig, session->selected).text),
        mk_phrase("undo: %zu   redo: %zu", mk_history_undo_steps(&session->history),
                  mk_history_redo_steps(&session->history)),
        mk_phrase("%s", session->message),
    };
    const int message = (int)MK_COUNT(lines) - 1;
    const int count = *session->message ? message + 1 : message;
    const float height = fmaxf(13, (float)image->height / 44);
    const int pitch = (int)(height * 1.25F);
    const int gap = (int)(height / 2);

    int width = 0;
    for (int i = 0; i < count; i++)
        width = (int)fmax(width, mk_lettering_width(lines[i].text, height));
    width = (int)fmin(width, image->width - 4 * gap);
    mk_draw_box(image, (MkRect){gap, gap, width + 2 * gap, count * pitch + gap}, PLATE);
    for (int i = 0; i < count; i++)
        mk_draw_text(image, (MkRect){2 * gap, gap + gap / 2 + i * pitch, width, pitch},
                     lines[i].text,
                     (MkLettering){height, i == message ? ALERT : PLAIN, MK_ALIGN_LEFT});
}

void mk_hud_draw_pointer(const MkSession *session, MkImage *image) {
    const double scale = (double)image->height / session->window.height;
    const double x =
        image->width / 2.0 + (session->pointer.x - session->window.width / 2.0) * scale;
    if (session->has_pointer)
        mk_draw_pointer(image, (float)x, (float)(session->pointer.y * scale),
                        fmaxf(14, (float)image->height / 32),
                        session->held[MK_BUTTON_LEFT] || session->held[MK_BUTTON_MIDDLE] ||
                            session->held[MK_BUTTON_RIGHT]);
}
