/* Runs a suite's cases on worker processes. */
#pragma once

#include "jobs/suite/suite_file.h"

/* A listener is called with each outcome, in the order of the suite's cases. */
typedef void MkOutcomeListener(const json_t *outcome, void *context);

/* Runs the cases that pass the filters, and returns a new list of their outcomes, or NULL if they
 * could not be run. The worst outcome sets the status of `diag`. Warns of golden images that no
 * case uses. */
json_t *mk_suite_run(const MkSuite *suite, const MkOptions *options, MkOutcomeListener *listener,
                     void *context, MkDiag *diag);
