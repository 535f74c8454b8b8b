/* Shares the mouse and keyboard out between the panel and the puppet. */
#pragma once

#include "frontends/window/ui.h"
#include "frontends/window/viewer.h"

/* Set the viewer, the size and the scale, and zero the rest. */
typedef struct MkControls {
    MkViewer *viewer;
    MkUiInput input;
    float scale; /* the screen's pixels to one of the log's */
    bool panel_has_pointer;
    bool given_to_puppet[MK_BUTTON_COUNT];
} MkControls;

/* Runs a frame of the panel. Each call below does so too, so that no click falls between frames. */
void mk_controls_update(MkControls *controls);

/* In the screen's pixels. */
void mk_controls_move(MkControls *controls, double x, double y);
void mk_controls_button(MkControls *controls, MkButton button, bool is_down);
void mk_controls_wheel(MkControls *controls, double notches);

/* `letter` is the key's name in the user's layout. */
void mk_controls_key(MkControls *controls, const char *letter, bool with_control);
