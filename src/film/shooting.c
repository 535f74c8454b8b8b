#include "film/shooting.h"

#include "film/film.h"
#include "replay/playhead.h"
#include "shot/caption.h"

/* So that what a log's last event did can be seen. */
static const double CLOSING_SECONDS = 0.5;

typedef struct Shoot {
    MkSubject *subject;
    const MkOptions *options;
    MkFrames frames;
    MkCamera camera;
    MkFrame frame;
    MkFilm film;
    MkProgress progress;

    /* A worker's. */
    MkPainter painter;
    MkImage image;
} Shoot;

static bool draw_frame(void *context, size_t index, MkBuffer *reply, MkDiag *diag) {
    Shoot *shoot = context;
    MkSubject *subject = shoot->subject;
    subject->pose.time = mk_frames_time(&shoot->frames, index);
    mk_subject_frame(subject, shoot->camera, &shoot->frame);
    if (!mk_painter_paint(&shoot->painter, &shoot->frame, &shoot->image, diag))
        return false;
    if (shoot->options->caption)
        mk_caption_draw(subject->world, subject->pose.time, shoot->frame.style.pass, &shoot->image);
    return mk_film_pack(&shoot->film, &shoot->image, reply, diag);
}

static bool collect_frame(void *context, size_t index, MkChildResult result, MkBytes reply,
                          MkDiag *diag) {
    Shoot *shoot = context;
    if (result == MK_CHILD_DIED)
        return mk_fail_machine(
            diag, "worker-died", MK_NOWHERE,
            "the worker died that was drawing frame %zu" MK_CURE
            "it may have been killed for lack of memory, or its driver crashed; try fewer --jobs",
            index);
    shoot->progress.update(shoot->progress.context, index + 1, shoot->frames.count);
    return result == MK_CHILD_REPLIED && mk_film_add(&shoot->film, reply, diag);
}

bool mk_shoot_world(MkSubject *subject, const MkOptions *options, const char *path,
                    MkProgress progress, MkDiag *diag) {
    Shoot shoot = {.subject = subject,
                   .options = options,
                   .frame = {.style = mk_subject_style(subject, options, MK_LOOK_STUDIO),
                             .size = options->size},
                   .progress = progress,
                   .painter.choice = options->gl};
    const MkFrames *frames = &shoot.frames;
    const bool ok =
        mk_frames_plan(&shoot.frames, subject->world->span,
                       mk_options_pacing(options, MK_USUAL_FPS), diag) &&
        mk_film_open(&shoot.film, path, options->size, &shoot.frame.style, frames->fps,
                     frames->count, diag) &&
        mk_subject_aim_over(subject,
                            (MkTimes){frames->first, frames->last, frames->count + frames->loops},
                            options->size, MK_MARGIN_SNUG, &shoot.camera, diag) &&
        mk_run_drawing_pool(
            &(MkPool){frames->count, mk_options_jobs(options), draw_frame, collect_frame, &shoot},
            diag);
    return mk_film_finish(&shoot.film, ok, diag);
}

bool mk_shoot_log(MkReplay *replay, const char *path, MkProgress progress, MkDiag *diag) {
    const MkSize size = mk_replay_frame(replay).size;
    MkFrames frames;
    MkFilm film = {0};
    MkPlayhead playhead = {0};
    MkImage image = {0};
    MkBuffer packet = {0};
    bool ok =
        mk_frames_plan(&frames, (MkSpan){0, mk_log_length(&replay->log) + CLOSING_SECONDS, false},
                       mk_options_pacing(&replay->options, MK_USUAL_FPS), diag) &&
        mk_film_open(&film, path, size, &replay->session.setup.style, frames.fps, frames.count,
                     diag);
    for (size_t i = 0; ok && i < frames.count; i++) {
        const double now = mk_frames_time(&frames, i);
        for (const MkEvent *event; ok && (event = mk_playhead_take(&playhead, &replay->log, now));)
            ok = mk_replay_play(replay, event, diag);
        mk_buffer_truncate(&packet, 0);
        ok = ok && mk_playhead_paint(&playhead, replay, now, size, &image, diag) &&
             mk_film_pack(&film, &image, &packet, diag) &&
             mk_film_add(&film, mk_buffer_bytes(&packet), diag);
        progress.update(progress.context, i + 1, frames.count);
    }
    mk_buffer_free(&packet);
    mk_image_free(&image);
    return mk_film_finish(&film, ok, diag);
}
