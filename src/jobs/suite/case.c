#include "jobs/suite/case.h"

#include "base/records.h"
#include "documents/json/json_out.h"
#include "image/depth.h"
#include "image/picture_file.h"
#include "image/png.h"
#include "jobs/suite/explain.h"
#include "jobs/suite/kept_camera.h"
#include "jobs/suite/provenance.h"
#include "render/painting/backends.h"
#include "render/painting/picking.h"
#include "session/replay/log_header.h"

#include <string.h>

typedef struct CaseRun {
    const MkSuite *suite;
    MkCase spec;
    MkReplay replay;
    json_t *request; /* see mk_provenance_request */
    MkKeptCamera camera;
    bool was_refitted; /* the saved camera must be replaced, even if the picture matches */
    json_t *file_keys; /* the set of the golden images so far, by mk_file_key */
    MkOutputs updates;
    json_t *used, *written, *pictures; /* members of the outcome; see outcome.h */
    MkBuffer messages;
    MkDiag diag;
    MkDiag *suite_diag; /* takes what concerns the whole run, and not this case */
} CaseRun;

/* The state of checking one picture of a case against its golden image. */
typedef struct PictureCheck {
    MkPath image_path, provenance_path;
    MkImage actual, golden; /* `golden` is empty if its file cannot be read */
    MkComparison comparison;
    MkPhrase summary;
    MkCameraFault camera_fault;
    json_t *old_provenance, *new_provenance; /* of the golden image and of the actual picture */
} PictureCheck;

static void append_message(void *context, const MkRecord *record) {
    CaseRun *case_run = context;
    if (record->severity >= MK_SEVERITY_WARNING)
        mk_record_format(record, &case_run->messages);
    else if (strcmp(record->code, MK_FALLBACK_CODE) == 0)
        mk_diag_emit(case_run->suite_diag, record);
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

static bool compare(CaseRun *case_run, PictureCheck *check) {
    check->summary =
        mk_phrase("there is no golden image; look at the picture, and accept it with --update");
    if (!mk_path_is_file(check->image_path.text) ||
        !mk_png_load(check->image_path.text, &check->golden,
                     &(MkDiag){.sink = mk_record_keep_cause, .context = &check->summary}))
        return true;
    if (!mk_compare(&check->golden, &check->actual,
                    mk_compare_tolerance(&case_run->spec.options.compare,
                                         mk_picture_pass(&case_run->replay.settings.picture)),
                    &check->comparison, &case_run->diag))
        return false;
    check->summary = mk_comparison_describe(&check->comparison);
    return true;
}

static bool build_provenance(CaseRun *case_run, PictureCheck *check) {
    const MkFrame seen = mk_replay_frame(&case_run->replay);
    const MkFrame frame = mk_frame_of_ids(&seen);
    MkImage ids = {0};
    if (mk_painter_paint(case_run->replay.painter, &frame, &ids, &case_run->diag))
        check->new_provenance =
            mk_provenance_describe(&case_run->replay, &ids, case_run->request, &case_run->diag);
    mk_image_free(&ids);
    return check->new_provenance != NULL;
}

static json_t *add_images(json_t *picture, const PictureCheck *check) {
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

static MkPhrase describe_camera_fault(const PictureCheck *check) {
    return mk_phrase("the camera was kept from the golden image, and %s",
                     check->camera_fault.description.text);
}

static MkPhrase camera_cure(const CaseRun *case_run) {
    return case_run->spec.log ? mk_phrase("delete %s.png to fit it afresh, which may move what the "
                                          "log's clicks hit",
                                          case_run->spec.name)
                              : mk_phrase("--update fits it afresh");
}

static void record_failure(CaseRun *case_run, const PictureCheck *check) {
    json_t *explanation = check->golden.pixels && !check->comparison.matches
                              ? mk_explain(&check->comparison, check->old_provenance,
                                           check->new_provenance, case_run->replay.shot.world)
                              : json_array();
    if (*check->camera_fault.description.text)
        explanation = mk_json_append(
            explanation, mk_json_text(mk_phrase("%s; %s", describe_camera_fault(check).text,
                                                camera_cure(case_run).text)
                                          .text));
    json_t *picture =
        json_pack("{so so so}", "file", mk_json_text(mk_path_name(check->image_path.text)),
                  "summary", mk_json_text(check->summary.text), "explanation", explanation);
    case_run->pictures =
        mk_json_append(case_run->pictures,
                       case_run->spec.options.suite.report ? add_images(picture, check) : picture);
}

/* A picture that matches proves nothing about the parts that its camera misses. With a log that is
 * only a warning, because --update could not cure a failure. */
static void report_missed_parts(CaseRun *case_run, PictureCheck *check) {
    check->summary = mk_phrase("it matches, but does not show the whole puppet");
    if (!case_run->spec.log)
        record_failure(case_run, check);
    else
        mk_warn(&case_run->diag, "parts-out-of-view", MK_IN_FILE(check->image_path.text),
                "%s" MK_CURE "%s", describe_camera_fault(check).text, camera_cure(case_run).text);
}

/* Queues the new provenance for writing, and the picture too if it differs. The files appear only
 * if the whole case turns out to be acceptable. */
static bool queue_update(CaseRun *case_run, const PictureCheck *check) {
    MkBuffer text = {0};
    mk_json_write(json_incref(check->new_provenance), &text);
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

/* Acts on a comparison: records the failure if the pictures differ, and under --update replaces the
 * files that are out of date. */
static bool record_or_update(CaseRun *case_run, PictureCheck *check) {
    const bool update = case_run->spec.options.suite.update;
    if (check->comparison.matches && check->camera_fault.hides_changes)
        report_missed_parts(case_run, check);
    if (check->comparison.matches && !update)
        return true;
    check->old_provenance = mk_provenance_load(check->provenance_path.text, &case_run->diag);
    if (check->comparison.matches && !case_run->was_refitted &&
        mk_provenance_suits(check->old_provenance, case_run->request))
        return true;
    if (!build_provenance(case_run, check))
        return false;
    if (!check->comparison.matches && (!update || mk_path_is_file(check->image_path.text)))
        record_failure(case_run, check);
    return !update || queue_update(case_run, check);
}

/* Snapshots have different names, but the file system may ignore their case. */
static bool claim_image(CaseRun *case_run, const char *path) {
    const MkPhrase key = mk_file_key(&case_run->suite->names, mk_path_name(path));
    if (json_object_get(case_run->file_keys, key.text))
        return mk_fail(&case_run->diag, "shared-golden", MK_IN_FILE(path),
                       "two snapshots would share this golden image, because its folder ignores "
                       "letter case" MK_CURE "rename one of them");
    case_run->used = mk_json_append(case_run->used, mk_json_text(mk_path_name(path)));
    return json_object_set_new_nocheck(case_run->file_keys, key.text, json_true()) == 0 ||
           mk_fail_memory(&case_run->diag);
}

/* Checks the replay's current picture. `snapshot` is its name, or NULL for the final picture. */
static bool check_picture(void *context, MkReplay *replay, const char *snapshot, MkDiag *diag) {
    (void)replay, (void)diag; /* the context holds both */
    CaseRun *case_run = context;
    PictureCheck check = {.image_path = golden_path(case_run, snapshot, ".png"),
                          .provenance_path = golden_path(case_run, snapshot, ".golden.json")};
    const bool ok = claim_image(case_run, check.image_path.text) &&
                    mk_kept_camera_judge(&case_run->camera, &case_run->replay, &check.camera_fault,
                                         &case_run->diag) &&
                    paint(case_run, &check.actual) && compare(case_run, &check) &&
                    record_or_update(case_run, &check);
    json_decref(check.old_provenance);
    json_decref(check.new_provenance);
    mk_comparison_free(&check.comparison);
    mk_image_free(&check.actual);
    mk_image_free(&check.golden);
    return ok;
}

static bool describe_request(CaseRun *case_run) {
    MkReplay *replay = &case_run->replay;
    MkOptions options = case_run->spec.options;
    if (case_run->spec.log &&
        !mk_options_take_header(&options, &replay->log, &replay->arena, &case_run->diag))
        return false;
    case_run->request =
        mk_provenance_request(replay, mk_suite_describe_options(case_run->suite, &options));
    return case_run->request || mk_fail_memory(&case_run->diag);
}

/* A camera that is fitted afresh moves and scales with the puppet, which hides such changes. */
static void warn_of_lost_provenance(CaseRun *case_run, const char *path) {
    const bool is_damaged = mk_path_is_file(path);
    if (is_damaged || case_run->camera.is_fitted)
        mk_warn(&case_run->diag, "bad-provenance", MK_IN_FILE(path),
                "this is %s" MK_CURE "restore it, or run with --update",
                is_damaged ? "damaged, and is ignored"
                           : "missing, so the camera is fitted afresh, and a puppet that has moved "
                             "or grown as a whole would pass");
}

/* A golden image must show all of its puppet. Without a log it is safe to fit the camera again,
 * since no recorded click depends on it. */
static bool refit_if_needed(CaseRun *case_run) {
    MkCameraFault fault;
    if (!mk_kept_camera_judge(&case_run->camera, &case_run->replay, &fault, &case_run->diag))
        return false;
    case_run->was_refitted = *fault.description.text != '\0';
    return !case_run->was_refitted ||
           mk_kept_camera_refit(&case_run->camera, &case_run->replay, &case_run->diag);
}

static bool start_replay(CaseRun *case_run) {
    const MkCase *spec = &case_run->spec;
    const MkPath path = golden_path(case_run, NULL, ".golden.json");
    const bool has_golden = mk_path_is_file(golden_path(case_run, NULL, ".png").text);
    json_t *saved = has_golden ? mk_provenance_load(path.text, &case_run->diag) : NULL;
    const bool ok =
        mk_diag_can_continue(&case_run->diag) &&
        mk_kept_camera_start(&case_run->camera, &case_run->replay,
                             spec->log ? MK_REPLAY_INTERACTIVE : MK_REPLAY_STILL,
                             mk_provenance_suits(saved, case_run->request) ? saved : NULL,
                             &case_run->diag);
    if (ok && has_golden && !saved && !spec->options.suite.update)
        warn_of_lost_provenance(case_run, path.text);
    json_decref(saved);
    return ok && mk_diag_can_continue(&case_run->diag) &&
           (spec->log || !spec->options.suite.update || refit_if_needed(case_run));
}

static bool play_and_check(CaseRun *case_run, MkPainter *painter) {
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
           describe_request(case_run) && start_replay(case_run) &&
           mk_replay_play_log(&case_run->replay, diag) &&
           check_picture(case_run, &case_run->replay, NULL, diag);
}

json_t *mk_case_run(const MkSuite *suite, size_t index, const MkOptions *options,
                    MkPainter *painter, MkDiag *diag) {
    MkArena arena = {0};
    CaseRun case_run = {.suite = suite,
                        .file_keys = json_object(),
                        .used = json_array(),
                        .written = json_array(),
                        .pictures = json_array(),
                        .suite_diag = diag};
    case_run.diag = (MkDiag){.sink = append_message, .context = &case_run, .inputs = diag->inputs};
    const bool finished =
        mk_suite_read_case(suite, index, options, &case_run.spec, &arena, &case_run.diag) &&
        play_and_check(&case_run, painter);

    /* If an expectation failed or an input was broken, --update accepts none of the case's
     * pictures. */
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
    json_decref(case_run.request);
    json_decref(case_run.file_keys);
    mk_replay_free(&case_run.replay);
    mk_buffer_free(&case_run.messages);
    mk_arena_free(&arena);
    return outcome;
}
