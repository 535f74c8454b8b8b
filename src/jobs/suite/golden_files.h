/* Looks after a suite's folder of golden images as a whole. */
#pragma once

#include "jobs/suite/suite_file.h"

/* Waits until no other run is updating the folder, and with `updates` until none is reading it.
 * Returns a descriptor to close when the run ends, or -1. */
int mk_golden_files_lock(const MkSuite *suite, bool updates, MkDiag *diag);

/* Warns of each PNG that no case uses, judging by the outcomes of the cases that were run. */
bool mk_golden_files_report_unused(const MkSuite *suite, const json_t *outcomes, MkDiag *diag);

/* Counts the golden images and their provenances as inputs, so that no report replaces one. */
bool mk_golden_files_protect(const MkSuite *suite, MkDiag *diag);
