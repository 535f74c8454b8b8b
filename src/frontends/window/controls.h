/* Routes mouse and keyboard input to the panel or to the puppet. */
#pragma once

#include "frontends/window/ui.h"
#include "frontends/window/viewer.h"

/* Set the viewer, the size and the scale, and zero the rest. */
typedef struct MkControls {
    MkViewer *viewer;
    MkUiInput input;
    float scale; /* screen pixels for each pixel of the log */
    bool panel_has_pointer;
    bool given_to_puppet[MK_BUTTON_COUNT];
} MkControls;

/* Runs a frame of the panel. Each function below does so too, so that no click is lost between
 * frames. */
void mk_controls_update(MkControls *controls);

/* The position is in screen pixels. */
void mk_controls_move(MkControls *controls, double x, double y);
void mk_controls_button(MkControls *controls, MkButton button, bool is_down);
void mk_controls_wheel(MkControls *controls, double notches);

/* `letter` is the key's name in the user's keyboard layout. */
void mk_controls_key(MkControls *controls, const char *letter, bool with_control);
