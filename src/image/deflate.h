/* Writes zlib streams with ISA-L. On our pictures it is three times as fast as libdeflate's fastest
 * level, and its files are only slightly larger.
 *
 * A long stream is compressed in pieces, on all the cores. The pieces depend only on the input, so
 * the number of cores does not change a byte. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

/* A piece of about this size stays in the CPU cache, and loses little by starting afresh. */
enum { MK_DEFLATE_PIECE_BYTES = 384 << 10 };

/* Appends a stream that holds the bytes. A failure sets `out->failed`. */
void mk_deflate(uint8_t *bytes, size_t size, MkBuffer *out);

/* Appends one piece of the input to `bytes`. Several threads call it at once. */
typedef void MkPieceMaker(const void *context, size_t index, MkBuffer *bytes);

/* Works as mk_deflate does, for an input that is too large to hold whole. */
void mk_deflate_pieces(MkPieceMaker *make, const void *context, size_t count, MkBuffer *out);
