#include "sessions.h"

#include "scene/framing.h"
#include "session/log/event_line.h"

static bool pick_by_column(void *context, int x, int y, uint32_t *id, MkDiag *diag) {
    assert_true(x >= 0 && y >= 0 && x < 800 && y < 600);
    *id = (uint32_t)x / 10;
    return true;
}

static void release_session(void *session) {
    mk_session_free(session);
    free(session);
}

MkSession *start_session(MkShot *shot, MkCamera camera) {
    MkSession *session = until_the_end(calloc(1, sizeof *session), release_session);
    shot->camera.base = camera;
    const MkSessionSetup setup = {.shot = shot,
                                  .rig = shot->rig,
                                  .centre = mk_figure_centre(&shot->builder.scene.list),
                                  .window = {800, 600},

                                  .pick = pick_by_column};
    assert_true(mk_session_init(session, &setup, listening()));
    return session;
}

void play(MkSession *session, const char *lines) {
    MkArena arena = {0};
    MkPhrase text = mk_phrase("%s", lines);
    int number = 0;
    for (char *rest = text.text; rest;) {
        MkLogLine line = {
            .rest = strsep(&rest, ";"), .where.line = ++number, .form = "", .diag = listening()};
        MkEvent event;
        if (!mk_event_read(mk_line_text(&line, "event"), &line, session->setup.rig, &arena,
                           &event) ||
            !mk_event_play(&event, session, lines, line.diag) || line.diag->status != MK_STATUS_OK)
            fail_msg("%s", heard());
    }
    mk_arena_free(&arena);
}
