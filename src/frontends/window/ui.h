/* The little that we use of Dear ImGui, for C. There is one of it in a process. */
#pragma once

#include "render/gl/screen.h"

/* `scale` is the pixels to a unit of layout. Call it again when that changes. */
void mk_ui_start(MkScreen *screen, float scale);
void mk_ui_stop(void);

typedef struct MkUiInput {
    MkSize size; /* all in pixels */
    float x, y;
    bool is_down; /* the left button */
    float wheel;
} MkUiInput;

/* Starts a frame, and says whether the pointer is the panel's. */
bool mk_ui_begin_frame(const MkUiInput *input);
void mk_ui_end_frame(void);
void mk_ui_draw(const MkScreen *screen);

/* Each `begin` that returns true needs its `end`, and the panel always does. Widgets return whether
 * they were chosen. */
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
void mk_ui_same_line(void);
void mk_ui_separator(void);

typedef enum MkTone { MK_TONE_PLAIN, MK_TONE_FAINT, MK_TONE_ALERT, MK_TONE_ERROR } MkTone;
void mk_ui_text(const char *text, MkTone tone);
