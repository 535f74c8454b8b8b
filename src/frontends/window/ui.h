/* Wraps the parts of Dear ImGui that we use, for C. A process has only one UI. */
#pragma once

#include "render/gl/screen.h"

/* `scale` is the number of pixels in a unit of layout. Call this again when the scale changes. */
void mk_ui_start(MkScreen *screen, float scale);
void mk_ui_stop(void);

typedef struct MkUiInput {
    MkSize size; /* in pixels, as are x and y */
    float x, y;
    bool is_down; /* the left button */
    float wheel;
} MkUiInput;

/* Starts a frame, and returns whether the panel takes the pointer's input. */
bool mk_ui_begin_frame(const MkUiInput *input);
void mk_ui_end_frame(void);
void mk_ui_draw(const MkScreen *screen);

/* Each `begin` that returns true needs its `end`, and the panel always needs one. A widget returns
 * whether the user activated it. */
void mk_ui_begin_panel(void);
void mk_ui_end_panel(void);
bool mk_ui_begin_menu_bar(void);
void mk_ui_end_menu_bar(void);
bool mk_ui_begin_menu(const char *name);
void mk_ui_end_menu(void);
bool mk_ui_menu_item(const char *name, const char *shortcut, bool checked);
bool mk_ui_radio(const char *name, bool chosen);
bool mk_ui_button(const char *name, const char *hint, bool enabled);
bool mk_ui_slider(double *value, double least, double most, const char *format);

typedef enum MkUiEdit { MK_UI_UNTOUCHED, MK_UI_CHANGED, MK_UI_RELEASED } MkUiEdit;

/* The label is shown as it is, and may be anyone's text. `id` tells the panel's rows apart. */
MkUiEdit mk_ui_labelled_slider(int id, const char *label, double *value, double least, double most,
                               const char *format);
bool mk_ui_list_item(int id, const char *label, bool chosen);
/* A list folds away under its name, and scrolls if it has many rows. */
bool mk_ui_begin_list(const char *name, size_t rows, bool starts_open);
void mk_ui_end_list(void);

void mk_ui_same_line(void);
void mk_ui_separator(void);

typedef enum MkTone { MK_TONE_PLAIN, MK_TONE_FAINT, MK_TONE_ALERT, MK_TONE_ERROR } MkTone;
void mk_ui_text(const char *text, MkTone tone);
