#include "jobs/suite/case.h"

#include "base/records.h"
#include "documents/json/json_out.h"
#include "image/depth.h"
#include "image/picture_file.h"
#include "image/png.h"
#include "jobs/suite/explain.h"
#include "jobs/suite/provenance.h"
#include "render/painting/picking.h"
#include "render/silhouette.h"
#include "scene/framing.h"
#include "session/replay/log_header.h"

typedef struct CaseRun {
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
} CaseRun;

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

static MkPath golden_path(const CaseRun *case_run, const char *snapshot, const char *extension) {
    return mk_path_join(case_run->suite->folder.text,
                        mk_path("%s%s%s%s", case_run->spec.name, snapshot ? "." : "",
                                snapshot ? snapshot : "", extension)
                            .text);
}

static bool paint(CaseRun *case_run, MkImage *image) {
    if (!mk_replay_paint(&case_run->replay, image, &case_run->diag))
        return false;
    if (image->format != MK_PIXELS_FLOAT)
        return true;
    MkImage depth = *image;
    *image = (MkImage){0};
    const bool ok = mk_depth_to_grey(&depth, image, &case_run->diag);
    mk_image_free(&depth);
    return ok;
}

static bool compare(CaseRun *case_run, Check *check) {
    check->summary =
        mk_phrase("there is no golden image; look at the picture, and accept it with --update");
    if (!mk_path_is_file(check->image_path.text) ||
        !mk_png_load(check->image_path.text, &check->golden,
                     &(MkDiag){.sink = mk_record_keep_cause, .context = &check->summary}))
        return true;
    if (!mk_compare(&check->golden, &check->actual,
                    mk_compare_tolerance(&case_run->spec.options.compare,
                                         mk_picture_pass(&case_run->spec.options.shot.picture)),
                    &check->comparison, &case_run->diag))
        return false;
    check->summary = mk_comparison_describe(&check->comparison);
    return true;
}

static bool describe(CaseRun *case_run, Check *check) {
    const MkFrame seen = mk_replay_frame(&case_run->replay);
    const MkFrame frame = mk_frame_of_ids(&seen);
    MkImage ids = {0};
    if (mk_painter_paint(case_run->replay.painter, &frame, &ids, &case_run->diag))
        check->is =
            mk_provenance_describe(&case_run->replay, &ids, case_run->framing, &case_run->diag);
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

static void record_failure(CaseRun *case_run, const Check *check) {
    json_t *explanation = check->golden.pixels ? mk_explain(&check->comparison, check->was,
                                                            check->is, case_run->replay.shot.world)
                                               : json_array();
    if (case_run->has_outgrown)
        explanation = mk_json_append(
            explanation,
            mk_json_text(mk_phrase("the camera was kept from the golden image, and cuts the puppet "
                                   "off; delete %s.png to fit it afresh",
                                   case_run->spec.name)
                             .text));
    json_t *picture =
        json_pack("{so so so}", "file", mk_json_text(mk_path_name(check->image_path.text)),
                  "summary", mk_json_text(check->summary.text), "explanation", explanation);
    case_run->pictures =
        mk_json_append(case_run->pictures,
                       case_run->spec.options.suite.report ? add_images(picture, check) : picture);
}

static bool stage_update(CaseRun *case_run, const Check *check) {
    MkBuffer text = {0};
    mk_json_write(json_incref(check->is), &text);
    bool ok = true;
    if (!check->comparison.matches) {
        ok = mk_picture_add(&case_run->updates, check->image_path.text, &check->actual,
                            &case_run->diag);
        case_run->written = mk_json_append(case_run->written, mk_json_text(check->image_path.text));
    }
    ok = ok &&
         mk_outputs_add(&case_run->updates, check->provenance_path.text, &text, &case_run->diag);
    case_run->written =
        mk_json_append(case_run->written, mk_json_text(check->provenance_path.text));
    mk_buffer_free(&text);
    return ok;
}

static bool judge(CaseRun *case_run, Check *check) {
    const bool update = case_run->spec.options.suite.update;
    if (check->comparison.matches && !update)
        return true;
    /* A damaged provenance was reported when the case looked for its camera, or is about to be
     * replaced. */
    check->was = mk_provenance_load(check->provenance_path.text, &(MkDiag){0});
    if (check->comparison.matches && !case_run->was_refitted &&
        mk_provenance_has_framing(check->was, case_run->framing))
        return true;
    if (!describe(case_run, check))
        return false;
    if (!check->comparison.matches && (!update || mk_path_is_file(check->image_path.text)))
        record_failure(case_run, check);
    return !update || stage_update(case_run, check);
}

/* `snapshot` is NULL for the final picture. */
static bool check_picture(void *context, MkReplay *replay, const char *snapshot, MkDiag *diag) {
    (void)replay, (void)diag; /* both are the trial's own */
    CaseRun *case_run = context;
    Check check = {.image_path = golden_path(case_run, snapshot, ".png"),
                   .provenance_path = golden_path(case_run, snapshot, ".golden.json")};
    case_run->used =
        mk_json_append(case_run->used, mk_json_text(mk_path_name(check.image_path.text)));
    const bool ok =
        paint(case_run, &check.actual) && compare(case_run, &check) && judge(case_run, &check);
    json_decref(check.was);
    json_decref(check.is);
    mk_comparison_free(&check.comparison);
    mk_image_free(&check.actual);
    mk_image_free(&check.golden);
    return ok;
}

static bool is_cut_off(MkReplay *replay) {
    const MkFrame frame = mk_session_frame(&replay->session);
    const MkRect bounds = mk_frame_tight_bounds(&frame);
    return bounds.x == 0 || bounds.y == 0 || bounds.x + bounds.width == frame.size.width ||
           bounds.y + bounds.height == frame.size.height;
}

/* A fitted camera stays where the golden image had it. */
static bool start(CaseRun *case_run) {
    MkReplay *replay = &case_run->replay;
    const MkCameraRequest asked = replay->shot.request;
    const float margin = case_run->spec.log ? MK_MARGIN_ROOMY : MK_MARGIN_SNUG;
    case_run->framing = mk_provenance_framing(replay);
    const bool has_golden = mk_path_is_file(golden_path(case_run, NULL, ".png").text);
    json_t *kept = has_golden ? mk_provenance_load(golden_path(case_run, NULL, ".golden.json").text,
                                                   &case_run->diag)
                              : NULL;
    MkFixedFraming anchor = {0};
    const bool anchored = !replay->shot.camera.clip &&
                          mk_provenance_has_framing(kept, case_run->framing) &&
                          mk_provenance_read_fixed_framing(kept, &anchor);
    json_decref(kept);
    if (!mk_diag_may_go_on(&case_run->diag) ||
        !mk_replay_start(replay, margin, anchored ? &anchor : NULL, &case_run->diag))
        return false;

    case_run->has_outgrown = anchored && !(asked.stated & MK_CAMERA_EYE) && is_cut_off(replay);
    if (!case_run->has_outgrown || !case_run->spec.options.suite.update || case_run->spec.log)
        return true;
    /* No click depends on this camera, and a golden image must not lose sight of its puppet. */
    case_run->has_outgrown = false;
    replay->shot.request = asked;
    mk_session_free(&replay->session);
    const bool ok = mk_replay_start(replay, margin, NULL, &case_run->diag);
    case_run->was_refitted =
        !glms_vec3_eqv(replay->session.setup.shot->camera.base.eye, anchor.camera.camera.eye);
    return ok;
}

static bool play(CaseRun *case_run, MkPainter *painter) {
    const MkCase *spec = &case_run->spec;
    MkDiag *diag = &case_run->diag;
    diag->strict = spec->options.console.strict;
    if (painter->choice.backend != spec->options.workers.renderer.backend ||
        painter->choice.device != spec->options.workers.renderer.device) {
        mk_painter_free(painter);
        painter->choice = spec->options.workers.renderer;
    }
    case_run->replay = (MkReplay){.painter = painter,
                                  .listener = {.snapshot = check_picture, .context = case_run}};
    return mk_replay_open(&case_run->replay, spec->puppet, spec->log, &spec->options, diag) &&
           start(case_run) && mk_replay_play_log(&case_run->replay, diag) &&
           check_picture(case_run, &case_run->replay, NULL, diag);
}

json_t *mk_case_run(const MkSuite *suite, size_t index, const MkOptions *options,
                    MkPainter *painter, MkInputFiles *inputs) {
    MkArena arena = {0};
    CaseRun case_run = {
        .suite = suite, .used = json_array(), .written = json_array(), .pictures = json_array()};
    case_run.diag = (MkDiag){.sink = keep_message, .context = &case_run.messages, .inputs = inputs};
    const bool finished =
        mk_suite_read_case(suite, index, options, &case_run.spec, &arena, &case_run.diag) &&
        play(&case_run, painter);

    /* A false expectation or a broken input is never accepted, nor any picture that came with it.
     */
    const bool acceptable = finished && case_run.diag.status == MK_STATUS_OK;
    const bool updated =
        mk_outputs_finish(&case_run.updates, acceptable && options->suite.update, &case_run.diag);
    if (!updated)
        json_array_clear(case_run.written);
    if (!updated && json_array_size(case_run.pictures) > 0)
        mk_diag_raise(&case_run.diag, MK_STATUS_CHECK_FAILED);

    json_t *outcome = json_pack("{so si so so so so sb sb}", "name",
                                mk_json_text(mk_suite_case_name(suite, index).text), "status",
                                (int)case_run.diag.status, "messages",
                                mk_json_text(mk_buffer_text(&case_run.messages)), "used",
                                case_run.used, "written", case_run.written, "pictures",
                                case_run.pictures, "finished", finished, "acceptable", acceptable);
    json_decref(case_run.framing);
    mk_replay_free(&case_run.replay);
    mk_buffer_free(&case_run.messages);
    mk_arena_free(&arena);
    return outcome;
}
