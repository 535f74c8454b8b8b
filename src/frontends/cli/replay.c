#include "frontends/cli/command.h"

#include "base/path.h"
#include "frontends/cli/progress.h"
#include "image/film/film.h"
#include "image/picture_file.h"
#include "jobs/film/animate.h"
#include "session/replay/exercise.h"
#include "session/replay/log_header.h"

#include <unistd.h>

typedef struct Results {
    const MkOptions *options;
    MkOutputSettings final; /* what is written at the end */
    MkDestinations taken;   /* of every output but a film's numbered frames */
    MkOutputs outputs;
    MkImage image;
    int report_file, trace_file;
    size_t unsaved_snapshots;
    MkDiag *diag;
} Results;

static bool add_picture(Results *results, MkReplay *replay, const char *path) {
    return mk_replay_paint(replay, &results->image, results->diag) &&
           mk_picture_add(&results->outputs, path, &results->image, results->diag);
}

static MkPath snapshot_path(const char *folder, const char *name) {
    return mk_path_join(folder, mk_path("%s.png", name).text);
}

/* Finds a clash of names before anything is drawn or replaced. */
static bool plan_outputs(const MkLog *log, Results *results) {
    const char *folder = results->options->replay.snapshots;
    bool ok = mk_destinations_add_named(&results->taken, results->options, results->diag);
    for (size_t i = 0; ok && folder && i < log->events.count; i++) {
        const MkEvent *event = &log->events.items[i];
        if (event->kind == MK_EVENT_SNAPSHOT)
            ok = mk_destinations_add(&results->taken, snapshot_path(folder, event->text).text,
                                     results->diag);
    }
    return ok;
}

static bool take_snapshot(void *context, MkReplay *replay, const char *name, MkDiag *diag) {
    (void)diag;
    Results *results = context;
    const char *folder = results->options->replay.snapshots;
    results->unsaved_snapshots += !folder;
    return !folder || add_picture(results, replay, snapshot_path(folder, name).text);
}

static void print_trace(void *context, const char *line) {
    const Results *results = context;
    MkBuffer text = {0};
    mk_buffer_printf(&text, "%s\n", line);
    mk_print_to(results->trace_file, &text, results->diag);
}

static bool exercise(MkReplay *replay, Results *results) {
    const MkOptions *options = results->options;
    MkExercise done = {0};
    bool ok = mk_exercise_run(&done, replay, results->diag);
    if (ok) {
        MkBuffer report = {0};
        (options->console.json ? mk_exercise_write_json
                               : mk_exercise_write_text)(&done, replay->shot.rig, &report);
        mk_print_to(results->report_file, &report, results->diag);
    }
    ok = ok && (!options->replay.record || mk_outputs_add(&results->outputs, options->replay.record,
                                                          &done.log, results->diag));
    mk_exercise_free(&done);
    return ok;
}

static bool add_final_outputs(MkReplay *replay, Results *results) {
    MkDiag *diag = results->diag;
    if (results->unsaved_snapshots > 0)
        mk_note(diag, "snapshots-unsaved", MK_IN_FILE(replay->log.path),
                "%zu snapshot%s not saved" MK_CURE "name a folder with --snapshots",
                results->unsaved_snapshots, mk_plural(results->unsaved_snapshots));
    return mk_outputs_add_final_state(&results->outputs, &results->final, replay, diag);
}

static bool play(MkReplay *replay, Results *results) {
    const MkOptions *options = results->options;
    MkDiag *diag = results->diag;
    const char *film = options->output.picture;
    if (!film || !mk_is_film_name(film))
        return mk_replay_play_log(replay, diag);
    results->final.picture = NULL; /* the film takes the place of the final picture */
    MkProgressBar bar = mk_progress_bar_start(options->console.quiet || options->replay.trace);
    const bool ok = mk_animate_log(replay, &options->times, film, &results->taken,
                                   (MkProgress){mk_progress_bar_update, &bar}, diag);
    mk_progress_bar_finish(&bar);
    return ok;
}

static bool check_usage(const MkOptions *options, const char *log, MkDiag *diag) {
    if (options->replay.exercise == (log != NULL))
        return mk_fail(diag, "bad-usage", MK_NOWHERE,
                       "replay needs either a log or --exercise" MK_CURE
                       "usage: manikin replay PUPPET (LOG | --exercise)");
    if (!options->replay.exercise && (options->replay.record || options->console.json))
        return mk_fail(diag, "bad-usage", MK_NOWHERE,
                       "--record and --json tell what --exercise did" MK_CURE
                       "for a log, use --state or --trace");
    return true;
}

static void run(const MkInvocation *invocation) {
    const MkOptions *options = invocation->options;
    MkDiag *diag = invocation->diag;
    const char *log = invocation->operands.count > 1 ? invocation->operands.items[1] : NULL;

    MkPainter painter = {.choice = options->workers.renderer};
    Results results = {.options = options,
                       .final = options->output,
                       .report_file = mk_report_file(options),
                       .trace_file =
                           options->console.json ? STDERR_FILENO : mk_report_file(options),
                       .diag = diag};
    MkReplay replay = {
        .painter = &painter,
        .listener = {take_snapshot, options->replay.trace ? print_trace : NULL, &results}};
    const bool ok =
        check_usage(options, log, diag) &&
        mk_replay_open(&replay, invocation->operands.items[0], log, options, diag) &&
        mk_replay_start(&replay, MK_REPLAY_INTERACTIVE, NULL, diag) &&
        (!options->output.picture || (log && mk_is_film_name(options->output.picture)) ||
         mk_picture_check_name(options->output.picture,
                               replay.session.setup.shot->style.pass == MK_PASS_DEPTH, diag)) &&
        plan_outputs(&replay.log, &results) &&
        (log ? play(&replay, &results) : exercise(&replay, &results)) &&
        add_final_outputs(&replay, &results);
    mk_outputs_finish(&results.outputs, ok, diag);
    mk_destinations_free(&results.taken);
    mk_image_free(&results.image);
    mk_replay_free(&replay);
    mk_painter_free(&painter);
}

const MkCommand mk_replay_command = {
    .name = "replay",
    .operands = "PUPPET (LOG | --exercise)",
    .summary = "Play recorded picks, drags and commands, and check what they expect",
    .examples = "  manikin replay @humanoid @undo --trace\n"
                "  manikin replay @humanoid @select --snapshots shots --hud -o last.png\n"
                "  manikin replay @humanoid @bend --hud -o bend.gif\n"
                "  manikin replay puppet.lua --exercise --record all-joints.events\n",
    .min_operands = 1,
    .max_operands = 2,
    .scope = MK_FOR_REPLAY,
    .run = run,
};
