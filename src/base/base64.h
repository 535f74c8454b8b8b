/* Base64, for embedding binary data in JSON and HTML. Both functions append to `out`. */
#pragma once

#include "base/buffer.h"

void mk_base64_encode(MkBytes bytes, MkBuffer *out);

/* Stops at the first character that is not a Base64 digit. */
void mk_base64_decode(const char *text, MkBuffer *out);
