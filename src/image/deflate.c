#include "image/deflate.h"

#include "base/threads.h"
#include "base/vector_registers.h"

#include <arpa/inet.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>

/* Compressed pieces wait in memory until their round is over. */
enum { LEVEL = 2, OUTPUT_STEP = 64 << 10, PIECES_PER_ROUND = 64 };

typedef struct Deflater {
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL2_DEFAULT];
} Deflater;

typedef struct Piece {
    MkBuffer compressed;
    size_t size;       /* before compression */
    uint32_t checksum; /* the Adler-32 of those bytes */
} Piece;

typedef struct Stream {
    /* The input is either in `bytes`, or comes from `make`. */
    uint8_t *bytes;
    size_t size;
    MkPieceMaker *make;
    const void *context;
    size_t count; /* of pieces */
    size_t first; /* the first piece of this round */
    Piece round[PIECES_PER_ROUND];
} Stream;

/* Ends on a whole byte, so that another piece can follow unless this is the last. */
static void compress(struct isal_zstream *stream, uint8_t *bytes, size_t size, bool is_last,
                     MkBuffer *out) {
    stream->next_in = bytes;
    stream->avail_in = (uint32_t)size;
    stream->end_of_stream = is_last;
    stream->flush = is_last ? NO_FLUSH : SYNC_FLUSH;
    do {
        stream->next_out = mk_buffer_extend(out, OUTPUT_STEP);
        stream->avail_out = OUTPUT_STEP;
        if (stream->next_out && isal_deflate(stream) == COMP_OK)
            mk_buffer_truncate(out, out->size - stream->avail_out);
        else
            out->failed = true;
    } while (!out->failed && (stream->avail_in > 0 || stream->internal_state.state !=
                                                          (is_last ? ZSTATE_END : ZSTATE_NEW_HDR)));
}

/* When ISA-L's x86 main loop starts a stream, it hashes a register that still holds the stream's
 * address in place of the input (see write_first_byte in igzip_icf_body_h1_gr_bt.asm). Now and then
 * that changes which match it finds, and so the output. Its loop for the end of the input has no
 * such fault, and starts the stream if we flush from 4 to 16 bytes by themselves. */
static void compress_piece(Piece *piece, uint8_t *bytes, size_t size, bool is_last) {
    enum { FIRST_BYTES = 8 };
    *piece = (Piece){.size = size, .checksum = isal_adler32(1, bytes, size)};
    Deflater *deflater = malloc(sizeof *deflater);
    if (!deflater) {
        piece->compressed.failed = true;
        return;
    }
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = LEVEL;
    stream->level_buf = deflater->workspace;
    stream->level_buf_size = sizeof deflater->workspace;
    const size_t flushed = size > FIRST_BYTES ? FIRST_BYTES : 0;
    if (flushed > 0)
        compress(stream, bytes, flushed, false, &piece->compressed);
    compress(stream, bytes + flushed, size - flushed, is_last, &piece->compressed);
    free(deflater);
    mk_clear_vector_registers();
}

static void run_piece(void *context, size_t place) {
    Stream *stream = context;
    Piece *piece = &stream->round[place];
    const size_t index = stream->first + place;
    const bool is_last = index + 1 == stream->count;
    if (!stream->make) {
        const size_t share = stream->size / stream->count;
        compress_piece(piece, stream->bytes + index * share,
                       is_last ? stream->size - index * share : share, is_last);
        return;
    }
    MkBuffer bytes = {0};
    stream->make(stream->context, index, &bytes);
    if (bytes.failed)
        *piece = (Piece){.compressed.failed = true};
    else
        compress_piece(piece, (uint8_t *)bytes.data, bytes.size, is_last);
    mk_buffer_free(&bytes);
}

/* Adler-32's low half is 1 plus the sum of the bytes. Its high half is the sum of what the low half
 * was after each byte, so the bytes before a piece add to it once for each byte of the piece. */
static uint32_t checksum_after(uint32_t before, const Piece *piece) {
    enum { MODULUS = 65521 };
    const uint64_t sum_before = (before & 0xFFFF) + MODULUS - 1;
    const uint64_t low = sum_before + (piece->checksum & 0xFFFF);
    const uint64_t high = (before >> 16) + (piece->checksum >> 16) + sum_before * piece->size;
    return (uint32_t)(high % MODULUS << 16 | low % MODULUS);
}

static void write_stream(Stream *stream, MkBuffer *out) {
    mk_buffer_puts(out, "\x78\x01"); /* deflate with a window of 32 KiB, and no dictionary */
    uint32_t checksum = 1;
    for (; stream->first < stream->count && !out->failed; stream->first += PIECES_PER_ROUND) {
        const size_t left = stream->count - stream->first;
        const size_t count = left < PIECES_PER_ROUND ? left : PIECES_PER_ROUND;
        mk_run_in_threads(run_piece, stream, count);
        for (Piece *piece = stream->round; piece < stream->round + count; piece++) {
            out->failed |= piece->compressed.failed;
            mk_buffer_add(out, piece->compressed.data, piece->compressed.size);
            mk_buffer_free(&piece->compressed);
            checksum = checksum_after(checksum, piece);
        }
    }
    mk_buffer_add(out, &(uint32_t){htonl(checksum)}, sizeof checksum);
}

void mk_deflate(uint8_t *bytes, size_t size, MkBuffer *out) {
    const size_t count = size / MK_DEFLATE_PIECE_BYTES;
    write_stream(&(Stream){.bytes = bytes, .size = size, .count = count > 1 ? count : 1}, out);
}

void mk_deflate_pieces(MkPieceMaker *make, const void *context, size_t count, MkBuffer *out) {
    write_stream(&(Stream){.make = make, .context = context, .count = count}, out);
}
