/* The command line. Names cannot be abbreviated, or a later option could break a user's script. */
#pragma once

#include "pipeline/options/options.h"

/* Reads a NULL-terminated list, and the environment. What is not an option goes into `operands`. */
bool mk_arguments_parse(char *const *arguments, MkScope scope, MkOptions *options,
                        MkStrings *operands, MkArena *arena, MkDiag *diag);

/* The options of a command, under their headings. */
void mk_arguments_write_help(MkScope scope, MkBuffer *out);

/* "--size WxH", or "--look course|studio" */
MkPhrase mk_option_usage(const MkOption *option);
