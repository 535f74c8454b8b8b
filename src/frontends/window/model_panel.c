#include "frontends/window/model_panel.h"

#include "frontends/window/ui.h"
#include "rig/trs_joint.h"

/* The slider shows the first of the values, and sets them all. `name` is for the log. */
static void lay_out_slider(MkViewer *viewer, MkDofSpan dofs, const char *label, const char *name) {
    const MkSession *session = &viewer->replay.session;
    const MkDof *dof = &session->setup.rig->dofs[dofs.first];
    double value = mk_session_dof_value(session, dofs.first);
    const MkUiEdit edit =
        mk_ui_labelled_slider((int)dofs.first, label, &value, dof->range.min, dof->range.max,
                              dof->kind == MK_DOF_TURN ? "%.0f\u00B0" : "%.2f");
    if (edit != MK_UI_UNTOUCHED)
        mk_viewer_input(viewer,
                        (MkEvent){.kind = edit == MK_UI_RELEASED ? MK_EVENT_SET : MK_EVENT_SLIDE,
                                  .setting = {name, dofs, round(value * 100) / 100}});
}

void mk_panel_lay_out_turns(MkViewer *viewer, uint32_t joint) {
    const MkRig *rig = viewer->replay.shot.rig;
    const uint32_t first = rig->joints[joint].first_dof + mk_trs_first_dof(MK_PROPERTY_ROTATION);
    mk_ui_text(mk_joint_key(rig, joint).text, MK_TONE_PLAIN);
    for (uint32_t dof = first; dof < first + MK_AXIS_COUNT; dof++)
        lay_out_slider(viewer, (MkDofSpan){dof, 1}, rig->dofs[dof].name, mk_dof_key(rig, dof).text);
}

/* A face's parts share their morphs' names, so there is one slider for each name. */
static bool is_first_of_its_name(const MkMorph *morph) {
    return morph->dof == morph->namesakes.first;
}

static void lay_out_morphs(MkViewer *viewer) {
    const MkRig *rig = viewer->replay.shot.rig;
    size_t names = 0;
    for (size_t i = 0; i < rig->morphs.count; i++)
        names += is_first_of_its_name(&rig->morphs.items[i]);
    if (names == 0 || !mk_ui_begin_list("Morphs", names, true))
        return;
    for (size_t i = 0; i < rig->morphs.count; i++) {
        const MkMorph *morph = &rig->morphs.items[i];
        const char *name = rig->dofs[morph->dof].name;
        if (is_first_of_its_name(morph))
            lay_out_slider(viewer, morph->namesakes, name,
                           mk_keys_find(&rig->joint_keys, name, &(uint32_t){0})
                               ? mk_phrase("morph.%s", name).text
                               : name);
    }
    mk_ui_end_list();
}

static void lay_out_joints(MkViewer *viewer) {
    const MkSession *session = &viewer->replay.session;
    const MkRig *rig = session->setup.rig;
    if (rig->joint_count == 0 || !mk_ui_begin_list("All joints", rig->joint_count, false))
        return;
    for (uint32_t joint = 0; joint < rig->joint_count; joint++)
        if (mk_ui_list_item((int)joint, mk_joint_key(rig, joint).text,
                            session->selection.has[joint]))
            mk_viewer_input(viewer, (MkEvent){.kind = MK_EVENT_TOGGLE, .toggled = joint});
    mk_ui_end_list();
}

void mk_panel_lay_out_model(MkViewer *viewer) {
    const MkSession *session = &viewer->replay.session;
    if (!mk_session_has_axis(session))
        return;
    if (mk_ui_button(
            mk_phrase("Middle drag turns about %s (N)", mk_session_axis_name(session)).text,
            "A right drag turns about y", true))
        mk_viewer_input(viewer, (MkEvent){.kind = MK_EVENT_KEY, .action = MK_ACTION_NEXT_AXIS});
    lay_out_morphs(viewer);
    lay_out_joints(viewer);
}
