/* Holds the state of a case that is running, and the steps that its kinds of check share. */
#pragma once

#include "base/output.h"
#include "jobs/suite/suite_file.h"
#include "render/painting/painter.h"

typedef struct MkCaseRun {
    const MkSuite *suite;
    MkCase spec;
    MkPainter *painter;
    json_t *file_keys; /* the set of the golden images so far, by mk_file_key */
    MkOutputs updates;
    json_t *used, *written, *pictures; /* members of the outcome; see outcome.h */
    MkDiag diag;
} MkCaseRun;

typedef struct MkPicturePair {
    MkImage actual, golden; /* `golden` is empty if there is none */
    MkComparison comparison;
} MkPicturePair;

void mk_picture_pair_free(MkPicturePair *pair);

/* `snapshot` may be NULL. */
MkPath mk_case_golden_path(const MkCaseRun *run, const char *snapshot, const char *extension);
/* Notes that the case uses a golden image. */
bool mk_case_claim_image(MkCaseRun *run, const char *path);

/* If it returns false, `problem` says why there is no image. */
bool mk_case_load_golden(const char *path, MkImage *golden, MkPhrase *problem);
/* Turns a depth pass into the greys that a golden image holds, and leaves any other as it is. */
bool mk_case_flatten_depth(MkCaseRun *run, MkImage *image);
bool mk_case_compare(MkCaseRun *run, MkPass pass, MkPicturePair *pair);

/* Records that something differs from its golden file. It takes ownership of `explanation`, and
 * `pair` may be NULL. */
void mk_case_add_failure(MkCaseRun *run, const char *file, MkPhrase summary, json_t *explanation,
                         const MkPicturePair *pair);

/* These queue a file for --update. It appears only if the whole case turns out to be acceptable. */
bool mk_case_update_picture(MkCaseRun *run, const char *path, const MkImage *image);
bool mk_case_update_json(MkCaseRun *run, const char *path, json_t *tree);
