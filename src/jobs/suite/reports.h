/* A run's outcomes, for CI systems and for people. Neither holds a time, so equal runs give equal
 * files. */
#pragma once

#include "pipeline/options/options.h"

#include <jansson.h>

void mk_write_junit(const json_t *outcomes, const char *suite_path, MkBuffer *out);

/* One page that needs no other file. */
void mk_write_html_report(const json_t *outcomes, const char *suite_path, const MkOptions *options,
                          MkBuffer *out);
