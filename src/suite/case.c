#include "suite/case.h"

#include "base/records.h"
#include "formats/json_out.h"
#include "image/depth.h"
#include "image/png.h"
#include "scene/framing.h"
#include "scene/silhouette.h"
#include "shot/picking.h"
#include "shot/picture_file.h"
#include "suite/explain.h"
#include "suite/provenance.h"

typedef struct Trial {
    const MkSuite *suite;
    MkCase spec;
    MkReplay replay;
    json_t *framing;
    bool has_outgrown; /* its kept camera no longer shows all of the puppet */
    bool was_refitted; /* so the kept camera must be replaced, even if the picture matches */
    MkOutputs updates;
    json_t *used, *written, *pictures; /* of the outcome */
    MkBuffer messages;
    MkDiag diag;
} Trial;

/* One picture of a case. */
typedef struct Check {
    MkPath image_path, provenance_path;
    MkImage actual, golden; /* the second is empty if it cannot be read */
    MkComparison comparison;
    MkPhrase summary;
    json_t *was, *is; /* provenances */
} Check;

static void keep_message(void *messages, const MkRecord *record) {
    if (record->severity >= MK_SEVERITY_WARNING)
        mk_record_format(record, messages);
}

static MkPath golden_path(const Trial *trial, const char *snapshot, const char *extension) {
    return mk_path_join(trial->suite->folder.text,
                        mk_path("%s%s%s%s", trial->spec.name, snapshot ? "." : "",
                                snapshot ? snapshot : "", extension)
                            .text);
}

static bool paint(Trial *trial, MkImage *image) {
    if (!mk_replay_paint(&trial->replay, image, &trial->diag))
        return false;
    if (image->format != MK_PIXELS_FLOAT)
        return true;
    MkImage depth = *image;
    *image = (MkImage){0};
    const bool ok = mk_depth_to_grey(&depth, image, &trial->diag);
    mk_image_free(&depth);
    return ok;
}

static bool compare(Trial *trial, Check *check) {
    check->summary =
        mk_phrase("there is no golden image; look at the picture, and accept it with --update");
    if (!mk_path_is_file(check->image_path.text) ||
        !mk_png_load(check->image_path.text, &check->golden,
                     &(MkDiag){.sink = mk_record_keep_cause, .context = &check->summary}))
        return true;
    if (!mk_compare(&check->golden, &check->actual, mk_options_tolerance(&trial->spec.options),
                    &check->comparison, &trial->diag))
        return false;
    check->summary = mk_comparison_describe(&check->comparison);
    return true;
}

static bool describe(Trial *trial, Check *check) {
    const MkFrame seen = mk_replay_frame(&trial->replay);
    const MkFrame frame = mk_frame_of_ids(&seen);
    MkImage ids = {0};
    if (mk_painter_paint(trial->replay.painter, &frame, &ids, &trial->diag))
        check->is = mk_provenance_describe(&trial->replay, &ids, trial->framing, &trial->diag);
    mk_image_free(&ids);
    return check->is != NULL;
}

static json_t *add_images(json_t *picture, const Check *check) {
    picture = mk_json_set(picture, "actual", mk_json_picture(&check->actual));
    if (!check->golden.pixels)
        return picture;
    MkImage difference = {0};
    const bool drawn =
        mk_comparison_draw(&check->comparison, &check->golden, &difference, &(MkDiag){0});
    picture = mk_json_set(picture, "expected", mk_json_picture(&check->golden));
    picture = mk_json_set(picture, "difference", drawn ? mk_json_picture(&difference) : NULL);
    mk_image_free(&difference);
    return picture;
}

static void record_failure(Trial *trial, const Check *check) {
    json_t *explanation = check->golden.pixels ? mk_explain(&check->comparison, check->was,
                                                            check->is, trial->replay.subject.world)
                                               : json_array();
    if (trial->has_outgrown)
        explanation = mk_json_append(
            explanation,
            mk_json_text(mk_phrase("the camera was kept from the golden image, and cuts the puppet "
                                   "off; delete %s.png to fit it afresh",
                                   trial->spec.name)
                             .text));
    json_t *picture =
        json_pack("{so so so}", "file", mk_json_text(mk_path_name(check->image_path.text)),
                  "summary", mk_json_text(check->summary.text), "explanation", explanation);
    trial->pictures = mk_json_append(
        trial->pictures, trial->spec.options.report ? add_images(picture, check) : picture);
}

static bool stage_update(Trial *trial, const Check *check) {
    MkBuffer text = {0};
    mk_json_write(json_incref(check->is), &text);
    bool ok = true;
    if (!check->comparison.matches) {
        ok = mk_picture_add(&trial->updates, check->image_path.text, &check->actual, &trial->diag);
        trial->written = mk_json_append(trial->written, mk_json_text(check->image_path.text));
    }
    ok = ok && mk_outputs_add(&trial->updates, check->provenance_path.text, &text, &trial->diag);
    trial->written = mk_json_append(trial->written, mk_json_text(check->provenance_path.text));
    mk_buffer_free(&text);
    return ok;
}

static bool judge(Trial *trial, Check *check) {
    const bool update = trial->spec.options.update;
    if (check->comparison.matches && !update)
        return true;
    /* A damaged provenance was reported when the case looked for its camera, or is about to be
     * replaced. */
    check->was = mk_provenance_load(check->provenance_path.text, &(MkDiag){0});
    if (check->comparison.matches && !trial->was_refitted &&
        mk_provenance_has_framing(check->was, trial->framing))
        return true;
    if (!describe(trial, check))
        return false;
    if (!check->comparison.matches && (!update || mk_path_is_file(check->image_path.text)))
        record_failure(trial, check);
    return !update || stage_update(trial, check);
}

/* `snapshot` is NULL for the final picture. */
static bool check_picture(void *context, MkReplay *replay, const char *snapshot, MkDiag *diag) {
    (void)replay, (void)diag; /* both are the trial's own */
    Trial *trial = context;
    Check check = {.image_path = golden_path(trial, snapshot, ".png"),
                   .provenance_path = golden_path(trial, snapshot, ".golden.json")};
    trial->used = mk_json_append(trial->used, mk_json_text(mk_path_name(check.image_path.text)));
    const bool ok = paint(trial, &check.actual) && compare(trial, &check) && judge(trial, &check);
    json_decref(check.was);
    json_decref(check.is);
    mk_comparison_free(&check.comparison);
    mk_image_free(&check.actual);
    mk_image_free(&check.golden);
    return ok;
}

static bool is_cut_off(MkReplay *replay) {
    const MkFrame frame = mk_session_frame(&replay->session, &replay->subject.list);
    const MkRect bounds = mk_frame_tight_bounds(&frame);
    return bounds.x == 0 || bounds.y == 0 || bounds.x + bounds.width == frame.size.width ||
           bounds.y + bounds.height == frame.size.height;
}

/* A fitted camera stays where the golden image had it. */
static bool start(Trial *trial) {
    MkReplay *replay = &trial->replay;
    const MkCameraRequest asked = replay->subject.request;
    const float margin = trial->spec.log ? MK_MARGIN_ROOMY : MK_MARGIN_SNUG;
    trial->framing = mk_provenance_framing(replay);
    const bool has_golden = mk_path_is_file(golden_path(trial, NULL, ".png").text);
    json_t *kept =
        has_golden ? mk_provenance_load(golden_path(trial, NULL, ".golden.json").text, &trial->diag)
                   : NULL;
    MkAnchor anchor = {0};
    const bool anchored = !replay->subject.director.camera_clip &&
                          mk_provenance_has_framing(kept, trial->framing) &&
                          mk_provenance_read_anchor(kept, &anchor);
    json_decref(kept);
    if (!mk_diag_may_go_on(&trial->diag) ||
        !mk_replay_start(replay, margin, anchored ? &anchor : NULL, &trial->diag))
        return false;

    trial->has_outgrown = anchored && !(asked.stated & MK_CAMERA_EYE) && is_cut_off(replay);
    if (!trial->has_outgrown || !trial->spec.options.update || trial->spec.log)
        return true;
    /* No click depends on this camera, and a golden image must not lose sight of its puppet. */
    trial->has_outgrown = false;
    replay->subject.request = asked;
    mk_session_free(&replay->session);
    const bool ok = mk_replay_start(replay, margin, NULL, &trial->diag);
    trial->was_refitted =
        !glms_vec3_eqv(replay->session.setup.camera.eye, anchor.camera.camera.eye);
    return ok;
}

static bool play(Trial *trial, MkPainter *painter) {
    const MkCase *spec = &trial->spec;
    MkDiag *diag = &trial->diag;
    diag->strict = spec->options.strict;
    if (painter->choice.backend != spec->options.gl.backend ||
        painter->choice.device != spec->options.gl.device) {
        mk_painter_free(painter);
        painter->choice = spec->options.gl;
    }
    trial->replay =
        (MkReplay){.painter = painter, .listener = {.snapshot = check_picture, .context = trial}};
    return mk_replay_open(&trial->replay, spec->puppet, spec->log, &spec->options, diag) &&
           start(trial) && mk_replay_play_log(&trial->replay, diag) &&
           check_picture(trial, &trial->replay, NULL, diag);
}

json_t *mk_case_run(const MkSuite *suite, size_t index, const MkOptions *options,
                    MkPainter *painter, MkLedger *ledger) {
    MkArena arena = {0};
    Trial trial = {
        .suite = suite, .used = json_array(), .written = json_array(), .pictures = json_array()};
    trial.diag = (MkDiag){.sink = keep_message, .context = &trial.messages, .ledger = ledger};
    const bool finished =
        mk_suite_read_case(suite, index, options, &trial.spec, &arena, &trial.diag) &&
        play(&trial, painter);

    /* A false expectation or a broken input is never accepted, nor any picture that came with it.
     */
    const bool acceptable = finished && trial.diag.status == MK_STATUS_OK;
    const bool updated =
        mk_outputs_finish(&trial.updates, acceptable && options->update, &trial.diag);
    if (!updated)
        json_array_clear(trial.written);
    if (!updated && json_array_size(trial.pictures) > 0)
        mk_diag_raise(&trial.diag, MK_STATUS_CHECK_FAILED);

    json_t *outcome = json_pack(
        "{so si so so so so sb sb}", "name", mk_json_text(mk_suite_case_name(suite, index).text),
        "status", (int)trial.diag.status, "messages", mk_json_text(mk_buffer_text(&trial.messages)),
        "used", trial.used, "written", trial.written, "pictures", trial.pictures, "finished",
        finished, "acceptable", acceptable);
    json_decref(trial.framing);
    mk_replay_free(&trial.replay);
    mk_buffer_free(&trial.messages);
    mk_arena_free(&arena);
    return outcome;
}
