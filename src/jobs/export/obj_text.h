/* Writes the numbers and names of OBJ and MTL files. */
#pragma once

#include "base/text.h"

/* Appends each number after a space, with the fewest digits that read back as the same float. */
void mk_obj_add_numbers(MkBuffer *out, const float *numbers, size_t count);

/* Appends a whole line. */
void mk_obj_add_statement(MkBuffer *out, const char *keyword, const float *numbers, size_t count);

/* Puts "_" for whatever would end a line, continue it or start a comment. */
MkPhrase mk_obj_plain_name(const char *name);
