/* Writes animated PNG, in which each frame replaces the whole picture. */
#include "image/film/writer.h"

#include "image/png.h"

#include <math.h>

static bool pack(const MkFilmWriter *writer, const MkImage *image, MkBuffer *packet, MkDiag *diag) {
    (void)writer;
    mk_png_add_pixels(packet, image);
    return mk_buffer_check(packet, diag);
}

static bool open_apng(MkFilmWriter *writer, MkDiag *diag) {
    MkBuffer start = {0};
    mk_png_add_header(&start, &writer->frame_layout);
    const size_t chunk = mk_png_begin_chunk(&start, "acTL");
    mk_png_add_number(&start, (uint32_t)writer->count);
    mk_png_add_number(&start, 0); /* a play count of 0 loops for ever */
    mk_png_end_chunk(&start, chunk);
    const bool ok = mk_outputs_add(&writer->outputs, writer->path, &start, diag);
    mk_buffer_free(&start);
    return ok;
}

/* Returns a frame's duration in seconds, as a 16-bit numerator followed by a 16-bit denominator. */
static uint32_t delay_of(double fps) {
    const double numerator =
        fps == round(fps) ? 1 : fmax(1, fmin(floor(UINT16_MAX / fps), UINT16_MAX));
    return (uint32_t)numerator << 16 | (uint32_t)fmax(1, fmin(round(numerator * fps), UINT16_MAX));
}

static bool add(MkFilmWriter *writer, MkBytes packet, MkDiag *diag) {
    /* The fcTL and fdAT chunks share one sequence of numbers. The first frame's pixels go in an
     * IDAT chunk, which has no number. */
    const bool is_first = writer->added == 0;
    const uint32_t sequence = (uint32_t)(2 * writer->added - !is_first);
    const uint32_t control[] = {sequence,
                                (uint32_t)writer->frame_layout.width,
                                (uint32_t)writer->frame_layout.height,
                                0,
                                0,
                                delay_of(writer->fps)};
    MkBuffer chunks = {0};
    size_t chunk = mk_png_begin_chunk(&chunks, "fcTL");
    for (size_t i = 0; i < sizeof control / sizeof *control; i++)
        mk_png_add_number(&chunks, control[i]);
    mk_buffer_add(&chunks, "\0", 2); /* nothing to dispose of, and no blending */
    mk_png_end_chunk(&chunks, chunk);

    chunk = mk_png_begin_chunk(&chunks, is_first ? "IDAT" : "fdAT");
    if (!is_first)
        mk_png_add_number(&chunks, sequence + 1);
    mk_buffer_add(&chunks, packet.data, packet.size);
    mk_png_end_chunk(&chunks, chunk);
    if (writer->added + 1 == writer->count)
        mk_png_end_chunk(&chunks, mk_png_begin_chunk(&chunks, "IEND"));
    const bool ok = mk_buffer_check(&chunks, diag) &&
                    mk_outputs_append(&writer->outputs, mk_buffer_bytes(&chunks), diag);
    mk_buffer_free(&chunks);
    return ok;
}

const MkFilmFormat mk_apng_format = {pack, open_apng, add, NULL};
