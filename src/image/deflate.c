#include "image/deflate.h"

#include <isa-l/igzip_lib.h>

enum { LEVEL = 2, OUTPUT_STEP = 64 << 10 };

struct MkDeflater {
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL2_DEFAULT];
};

MkDeflater *mk_deflater_create(void) {
    MkDeflater *deflater = malloc(sizeof *deflater);
    if (!deflater)
        return NULL;
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = LEVEL;
    stream->level_buf = deflater->workspace;
    stream->level_buf_size = sizeof deflater->workspace;
    stream->gzip_flag = IGZIP_ZLIB;
    return deflater;
}

static void compress(struct isal_zstream *stream, uint8_t *bytes, size_t size, bool is_last,
                     MkBuffer *out) {
    stream->next_in = bytes;
    stream->avail_in = (uint32_t)size;
    stream->end_of_stream = is_last;
    while (!out->failed &&
           (is_last ? stream->internal_state.state != ZSTATE_END : stream->avail_in > 0)) {
        stream->next_out = mk_buffer_extend(out, OUTPUT_STEP);
        stream->avail_out = OUTPUT_STEP;
        if (stream->next_out && isal_deflate(stream) == COMP_OK)
            mk_buffer_truncate(out, out->size - stream->avail_out);
        else
            out->failed = true;
    }
}

/* When ISA-L's x86 main loop starts a stream, it hashes a register that still holds the stream's
 * address in place of the input (see write_first_byte in igzip_icf_body_h1_gr_bt.asm). Now and then
 * that changes which match it finds, and so the output. Its loop for the end of the input has no
 * such fault, and starts the stream if we flush from 4 to 16 bytes by themselves. */
void mk_deflate(MkDeflater *deflater, uint8_t *bytes, size_t size, bool is_last, MkBuffer *out) {
    enum { FIRST_BYTES = 8 };
    struct isal_zstream *stream = &deflater->stream;
    const size_t flushed = stream->total_in == 0 && size > FIRST_BYTES ? FIRST_BYTES : 0;
    stream->flush = SYNC_FLUSH;
    compress(stream, bytes, flushed, false, out);
    stream->flush = NO_FLUSH;
    compress(stream, bytes + flushed, size - flushed, is_last, out);
}
