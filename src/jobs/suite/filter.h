/* Chooses the cases that --filter names. */
#pragma once

#include "jobs/suite/suite_file.h"

/* Appends the indices of the chosen cases in order, or of all if there are no filters. A filter
 * that matches no case is an error, whatever the others match. */
bool mk_suite_filter(const MkSuite *suite, MkStrings filters, MkCountArray *chosen, MkDiag *diag);
