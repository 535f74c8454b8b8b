#include "session/replay/session_file.h"

#include "documents/json/json_out.h"
#include "documents/pose/pose_file.h"
#include "documents/report/world_state.h"

static json_t *playback_to_json(const MkSession *session) {
    const MkNodeRef followed = session->camera_changes.follow.node;
    return json_pack("{sb sb so so}", "playing", session->switches.playing, "arcs",
                     session->switches.arcs, "zoom", mk_json_number(session->camera_changes.zoom),
                     "following",
                     mk_json_text(followed.actor ? mk_node_ref_name(followed).text : NULL));
}

json_t *mk_session_to_json(const MkSession *session) {
    const MkRig *rig = session->setup.rig;
    json_t *selected = json_array();
    for (size_t i = 0; i < session->selection.count; i++)
        selected = mk_json_append(
            selected, json_string(mk_joint_key(rig, session->selection.joints[i]).text));
    const MkSwitches switches = session->switches;
    json_t *interaction = json_pack(
        "{ss so sI sI ss sb sb sb sb sb}", "mode", mk_mode_names[session->mode], "selected",
        selected, "undo", (json_int_t)mk_history_undo_steps(&session->history), "redo",
        (json_int_t)mk_history_redo_steps(&session->history), "message", session->message, "circle",
        switches.circle, "zbuffer", switches.zbuffer, "backface", switches.backface, "frontface",
        switches.frontface, "panel", switches.panel);
    if (mk_session_has_axis(session))
        interaction = mk_json_set(interaction, "axis", json_string(mk_session_axis_name(session)));
    const MkCamera camera = mk_session_camera(session);
    const MkWorld *world = session->setup.shot->world;
    json_t *state =
        mk_json_set(mk_world_to_json(world, &session->pose, &camera), "interaction", interaction);
    return world->span.from < world->span.to
               ? mk_json_set(state, "playback", playback_to_json(session))
               : state;
}
