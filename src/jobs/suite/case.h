/* Runs one case against its golden images. */
#pragma once

#include "jobs/suite/suite_file.h"
#include "render/painting/painter.h"

/* Returns the case's outcome (see outcome.h), or NULL if memory runs out. `options` are those of
 * the command line. The case's messages are in its outcome; `diag` gets the files that it reads,
 * except for golden images, and the note that `auto` has fallen back. */
json_t *mk_case_run(const MkSuite *suite, size_t index, const MkOptions *options,
                    MkPainter *painter, MkDiag *diag);
