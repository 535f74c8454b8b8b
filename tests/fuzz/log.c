#include "fuzz.h"

#include "pipeline/shot.h"
#include "session/replay/log_header.h"

#include <stdlib.h>
#include <string.h>

static bool pick(void *context, int x, int y, uint32_t *id, MkDiag *diag) {
    *id = (uint32_t)(x + y) % 64;
    return true;
}

/* What is written must be read as an event that is written the same. */
static void check_round_trip(const MkEvent *event, MkArena *arena) {
    MkBuffer texts[3] = {{0}};
    MkDiag diag = fuzz_diag();
    MkEvent again;
    mk_event_write(event, fuzz_humanoid(), &texts[0]);
    mk_buffer_puts(&texts[1], texts[0].data);
    MkLogLine line = {.rest = texts[1].data, .form = "", .diag = &diag};
    if (!mk_event_read(mk_line_text(&line, ""), &line, fuzz_humanoid(), arena, &again))
        abort();
    mk_event_write(&again, fuzz_humanoid(), &texts[2]);
    if (strcmp(texts[0].data, texts[2].data) != 0)
        abort();
    for (int i = 0; i < 3; i++)
        mk_buffer_free(&texts[i]);
}

static MkShot *humanoid_shot(void) {
    static MkShot shot;
    const MkOptions options = mk_options_default();
    if (!shot.world &&
        !mk_shot_load(&shot, "@humanoid", &options.shot, MK_COURSE_DEFAULTS, &(MkDiag){0}))
        abort();
    shot.camera.base = mk_camera_course();
    return &shot;
}

static void play(MkLog *log, MkDiag *diag) {
    MkShot *shot = humanoid_shot();
    MkSession session;
    mk_session_init(&session,
                    &(MkSessionSetup){.rig = fuzz_humanoid(),
                                      .shot = shot,
                                      .centre = {{0, 0, -8}},
                                      .window = log->window,
                                      .pick = pick},
                    diag);
    for (size_t i = 0; i < log->events.count; i++) {
        MkEvent event = log->events.items[i];
        check_round_trip(&event, &log->arena);
        if (event.kind == MK_EVENT_DRAG)
            event.pointer.steps %= 20;
        mk_event_play(&event, &session, "log", diag);
        fuzz_check_pose(fuzz_humanoid(), &session.pose);
    }
    mk_session_free(&session);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    MkDiag diag = fuzz_diag();
    MkOptions options = mk_options_default();
    MkLog log;
    const bool ok = mk_log_read_header(&log, fuzz_file(data, size), &diag) &&
                    mk_options_take_header(&options, &log, &log.arena, &diag) &&
                    mk_log_read_events(&log, fuzz_humanoid(), &diag);
    fuzz_check_result(ok, &diag);
    if (ok)
        play(&log, &diag);
    mk_log_free(&log);
    return 0;
}
