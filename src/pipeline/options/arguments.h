/* Parses the command line and writes its help. Option names cannot be abbreviated, because adding
 * an option could then break a user's script. */
#pragma once

#include "pipeline/options/options.h"

/* Parses a NULL-terminated list of arguments, and then MANIKIN_BACKEND from the environment.
 * Arguments that are not options go into `operands`. */
bool mk_arguments_parse(char *const *arguments, MkScope scope, MkOptions *options,
                        MkStrings *operands, MkArena *arena, MkDiag *diag);

/* Appends the help for a command's options, under their headings. */
void mk_arguments_write_help(MkScope scope, MkBuffer *out);

/* Returns text such as "--size WxH" or "--look course|studio". */
MkPhrase mk_option_usage(const MkOption *option);
