/* Generates the man page, shell completions and schemas from the tables of commands and options. */
#pragma once

#include "frontends/cli/program.h"

#include <jansson.h>

void mk_write_man_page(MkBuffer *out);
void mk_write_bash_completion(MkBuffer *out);
void mk_write_zsh_completion(MkBuffer *out);

/* Returns a self-contained JSON schema for the named definition. It takes ownership of
 * `definitions`, and adds the options of a suite's case to them. */
json_t *mk_schema_of(const char *name, json_t *definitions);
