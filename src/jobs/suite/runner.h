/* Runs a suite's cases on worker processes. */
#pragma once

#include "jobs/suite/suite_file.h"

/* Hears of each outcome, in the suite's order. */
typedef void MkOutcomeListener(const json_t *outcome, void *context);

/* Returns a list of outcomes, for the cases that pass the filter. The gravest gives `diag` its
 * status. Warns of golden images that no case uses. */
json_t *mk_suite_run(const MkSuite *suite, const MkOptions *options, MkOutcomeListener *listener,
                     void *context, MkDiag *diag);
