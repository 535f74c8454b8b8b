#include "frontends/window/panel.h"

#include "frontends/window/model_panel.h"
#include "frontends/window/ui.h"

#include <string.h>

enum { MAX_JOINTS_LISTED = 50, MAX_JOINTS_WITH_SLIDERS = 2 };

static bool is_checked(const MkSession *session, MkAction action) {
    switch (action) {
    case MK_ACTION_CIRCLE: return session->switches.circle;
    case MK_ACTION_ZBUFFER: return session->switches.zbuffer;
    case MK_ACTION_BACKFACE: return session->switches.backface;
    case MK_ACTION_FRONTFACE: return session->switches.frontface;
    case MK_ACTION_PLAY: return session->switches.playing;
    case MK_ACTION_ARCS: return session->switches.arcs;
    default: return false;
    }
}

static void lay_out_menu(MkViewer *viewer, const char *menu) {
    if (!mk_ui_begin_menu(menu))
        return;
    for (MkAction action = 0; action < MK_ACTION_COUNT; action++) {
        const MkActionName *name = &mk_action_names[action];
        if (name->menu && strcmp(name->menu, menu) == 0 &&
            mk_ui_menu_item(name->item, name->key, is_checked(&viewer->replay.session, action)))
            mk_viewer_input(viewer, (MkEvent){.kind = MK_EVENT_MENU, .action = action});
    }
    mk_ui_end_menu();
}

static void lay_out_mode(MkViewer *viewer, MkAction action, MkMode mode) {
    const MkActionName *name = &mk_action_names[action];
    if (mk_ui_radio(mk_phrase("%s (%s)", name->item, name->key).text,
                    viewer->replay.session.mode == mode))
        mk_viewer_input(viewer, (MkEvent){.kind = MK_EVENT_KEY, .action = action});
}

static void lay_out_tools(MkViewer *viewer) {
    const bool records = viewer->recorder.path != NULL;
    if (mk_ui_button("Save Pose", "Ctrl+S", true))
        mk_viewer_use_tool(viewer, MK_TOOL_SAVE_POSE);
    mk_ui_same_line();
    if (mk_ui_button("Save Picture", "Ctrl+P", true))
        mk_viewer_use_tool(viewer, MK_TOOL_SAVE_PICTURE);
    mk_ui_same_line();
    if (mk_ui_button("Add Checkpoint", records ? "Ctrl+K" : "Needs --record", records))
        mk_viewer_use_tool(viewer, MK_TOOL_CHECKPOINT);
}

static void lay_out_time(MkViewer *viewer) {
    const MkSession *session = &viewer->replay.session;
    const MkSpan span = viewer->replay.shot.world->span;
    const double length = span.to - span.from;
    const double loops_done =
        span.loops && length > 0 ? floor((session->pose.time - span.from) / length) : 0;
    double time = session->pose.time - loops_done * length;
    if (length > 0 && mk_ui_slider(&time, span.from, span.to, "%.2f s"))
        mk_viewer_input(viewer,
                        (MkEvent){.kind = MK_EVENT_TIME, .amount = round(time * 1000) / 1000});
    if (session->camera_changes.follow.node.actor)
        mk_ui_text(
            mk_phrase("following %s", mk_node_ref_name(session->camera_changes.follow.node).text)
                .text,
            MK_TONE_PLAIN);
}

static void lay_out_selection(MkViewer *viewer) {
    const MkSession *session = &viewer->replay.session;
    const MkRig *rig = session->setup.rig;
    size_t count = 0;
    for (size_t joint = 0; joint < rig->joint_count; joint++) {
        if (!session->selection.has[joint] || ++count > MAX_JOINTS_LISTED)
            continue;
        if (rig->joints[joint].is_trs && count <= MAX_JOINTS_WITH_SLIDERS) {
            mk_panel_lay_out_turns(viewer, (uint32_t)joint);
            continue;
        }
        MkPhrase line = mk_phrase("%s:", mk_joint_key(rig, joint).text);
        for (uint32_t i = 0; i < rig->joints[joint].dof_count; i++) {
            const uint32_t index = rig->joints[joint].first_dof + i;
            const MkDof *dof = &rig->dofs[index];
            if (mk_range_is_free(dof->range))
                line = mk_phrase("%s  %s %.5g%s", line.text, dof->name,
                                 mk_session_dof_value(session, index), mk_dof_unit(dof));
        }
        mk_ui_text(line.text, MK_TONE_PLAIN);
    }
    if (count == 0)
        mk_ui_text("No joint is selected", MK_TONE_FAINT);
    if (count > MAX_JOINTS_LISTED)
        mk_ui_text(mk_phrase("and %zu more", count - MAX_JOINTS_LISTED).text, MK_TONE_FAINT);
}

static void lay_out_status(const MkViewer *viewer) {
    const MkSession *session = &viewer->replay.session;
    mk_ui_text(mk_phrase("undo %zu, redo %zu%s%s", mk_history_undo_steps(&session->history),
                         mk_history_redo_steps(&session->history),
                         mk_viewer_is_showing_log(viewer) ? ", playing a log" : "",
                         viewer->recorder.path ? ", recording" : "")
                   .text,
               MK_TONE_FAINT);
    if (*session->message)
        mk_ui_text(session->message, MK_TONE_ALERT);
    if (*viewer->notice.text)
        mk_ui_text(viewer->notice.text, MK_TONE_PLAIN);
    if (viewer->problem.size > 0)
        mk_ui_text(viewer->problem.data, MK_TONE_ERROR);
}

void mk_panel_lay_out(MkViewer *viewer) {
    static const char *const menus[] = {"Application", "Edit", "Options", "View"};
    if (!viewer->replay.session.switches.panel)
        return;
    mk_ui_begin_panel();
    if (mk_ui_begin_menu_bar()) {
        for (size_t i = 0; i < MK_COUNT(menus); i++)
            lay_out_menu(viewer, menus[i]);
        mk_ui_end_menu_bar();
    }
    lay_out_mode(viewer, MK_ACTION_POSITION_MODE, MK_MODE_POSITION);
    lay_out_mode(viewer, MK_ACTION_JOINTS_MODE, MK_MODE_JOINTS);
    mk_ui_same_line();
    lay_out_mode(viewer, MK_ACTION_CAMERA_MODE, MK_MODE_CAMERA);
    lay_out_tools(viewer);
    lay_out_time(viewer);
    mk_ui_separator();
    mk_panel_lay_out_model(viewer);
    lay_out_selection(viewer);
    lay_out_status(viewer);
    mk_ui_end_panel();
}
