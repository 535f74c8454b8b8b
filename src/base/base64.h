/* Bytes as text, for JSON and HTML. */
#pragma once

#include "base/buffer.h"

void mk_base64_encode(MkBytes bytes, MkBuffer *out);

/* Stops at the first character that is not a digit of the code. */
void mk_base64_decode(const char *text, MkBuffer *out);
