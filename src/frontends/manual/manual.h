/* What the build derives from the tables of commands and options. */
#pragma once

#include "frontends/cli/program.h"

#include <jansson.h>

void mk_write_man_page(MkBuffer *out);
void mk_write_bash_completion(MkBuffer *out);
void mk_write_zsh_completion(MkBuffer *out);

/* A schema that stands alone, for one of the definitions. It adds a suite's case to them. */
json_t *mk_schema_of(const char *name, json_t *definitions);
