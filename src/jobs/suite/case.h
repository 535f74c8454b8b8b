/* Runs one case against its golden images. */
#pragma once

#include "jobs/suite/suite_file.h"
#include "render/painting/painter.h"

/* Returns its outcome (see outcome.h), or NULL if memory runs out. `options` are the command
 * line's. The files that the case reads, golden images aside, are noted in `ledger`. */
json_t *mk_case_run(const MkSuite *suite, size_t index, const MkOptions *options,
                    MkPainter *painter, MkInputFiles *inputs);
