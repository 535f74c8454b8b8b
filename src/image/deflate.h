/* Writes zlib streams with ISA-L. On our pictures it is three times as fast as libdeflate's fastest
 * level, and its files are only slightly larger. */
#pragma once

#include "base/buffer.h"

typedef struct MkDeflater MkDeflater;

/* Returns NULL if memory runs out. Release it with free(). */
MkDeflater *mk_deflater_create(void);

/* Compresses the next piece of the stream onto the end of `out`. A failure sets `out->failed`. */
void mk_deflate(MkDeflater *deflater, uint8_t *bytes, size_t size, bool is_last, MkBuffer *out);
