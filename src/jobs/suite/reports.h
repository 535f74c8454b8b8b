/* Writes the outcomes of a suite as JUnit XML, for CI systems, and as HTML, for people. Neither
 * report holds a measured time, so equal outcomes give equal files. */
#pragma once

#include "pipeline/options/options.h"

#include <jansson.h>

void mk_write_junit(const json_t *outcomes, const char *suite_path, MkBuffer *out);

/* Writes one self-contained page, with its pictures embedded. */
void mk_write_html_report(const json_t *outcomes, const char *suite_path, const MkOptions *options,
                          MkBuffer *out);
