#include "frontends/window/controls.h"

#include "base/elementary.h"
#include "frontends/window/panel.h"

#include <strings.h>

static const double ZOOM_OF_A_NOTCH = 1.25;

void mk_controls_update(MkControls *controls) {
    controls->panel_has_pointer = mk_ui_begin_frame(&controls->input);
    mk_panel_lay_out(controls->viewer);
    mk_ui_end_frame();
    controls->input.wheel = 0;
}

static bool is_dragging(const MkControls *controls) {
    const bool *given = controls->given_to_puppet;
    return given[MK_BUTTON_LEFT] || given[MK_BUTTON_MIDDLE] || given[MK_BUTTON_RIGHT];
}

/* The position is rounded to hundredths, so that reading the log gives exactly the same number. */
static void send_pointer(MkControls *controls) {
    const MkSession *session = &controls->viewer->replay.session;
    const MkPoint to = {round(100.0 * controls->input.x / controls->scale) / 100,
                        round(100.0 * controls->input.y / controls->scale) / 100};
    if (!session->has_pointer || to.x != session->pointer.x || to.y != session->pointer.y)
        mk_viewer_input(controls->viewer, (MkEvent){.kind = MK_EVENT_MOVE, .pointer.to = to});
}

/* A move with no button down changes nothing, so it is left out of the log. */
void mk_controls_move(MkControls *controls, double x, double y) {
    controls->input.x = (float)x;
    controls->input.y = (float)y;
    if (is_dragging(controls))
        send_pointer(controls);
    mk_controls_update(controls);
}

void mk_controls_button(MkControls *controls, MkButton button, bool is_down) {
    const bool for_puppet = is_down ? is_dragging(controls) || !controls->panel_has_pointer
                                    : controls->given_to_puppet[button];
    if (for_puppet) {
        send_pointer(controls);
        controls->given_to_puppet[button] = is_down;
        mk_viewer_input(controls->viewer,
                        (MkEvent){.kind = is_down ? MK_EVENT_PRESS : MK_EVENT_RELEASE,
                                  .pointer.button = button});
    } else if (button == MK_BUTTON_LEFT) {
        controls->input.is_down = is_down;
    }
    /* A menu that has just opened needs a second frame to find its size. */
    mk_controls_update(controls);
    mk_controls_update(controls);
}

void mk_controls_wheel(MkControls *controls, double notches) {
    if (controls->panel_has_pointer)
        controls->input.wheel = (float)notches;
    else if (notches != 0)
        mk_viewer_input(
            controls->viewer,
            (MkEvent){.kind = MK_EVENT_ZOOM,
                      .amount =
                          round(1000 * mk_pow(ZOOM_OF_A_NOTCH, mk_clamp(notches, -9, 9))) / 1000});
    mk_controls_update(controls);
}

void mk_controls_key(MkControls *controls, const char *letter, bool with_control) {
    static const char *const tools[] = {
        [MK_TOOL_SAVE_POSE] = "S", [MK_TOOL_SAVE_PICTURE] = "P", [MK_TOOL_CHECKPOINT] = "K", NULL};
    if (with_control && mk_word_index(tools, letter) >= 0)
        mk_viewer_use_tool(controls->viewer, (MkTool)mk_word_index(tools, letter));
    for (MkAction action = 0; !with_control && action < MK_ACTION_COUNT; action++)
        if (strcasecmp(mk_action_names[action].key, letter) == 0)
            mk_viewer_input(controls->viewer, (MkEvent){.kind = MK_EVENT_KEY, .action = action});
    mk_controls_update(controls);
    mk_controls_update(controls);
}
