/* Writes GIF. In an opaque film, each frame holds only the pixels that have changed, which keeps
 * still areas from flickering. */
#include "image/film/writer.h"

#include "base/memory.h"
#include "image/palette.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Browsers slow down any frame that is shorter than a fiftieth of a second. */
enum { MAX_FPS = 50 };

typedef struct Gif {
    GifFileType *file;
    MkBuffer written; /* giflib's output that has not been flushed yet */
    MkImage image;
    uint8_t *indices;
} Gif;

static int buffer_output(GifFileType *file, const GifByteType *bytes, int size) {
    return mk_buffer_add(file->UserData, bytes, (size_t)size) ? size : 0;
}

static bool flush_output(MkFilmWriter *writer, bool ok, MkDiag *diag) {
    Gif *gif = writer->state;
    ok = (ok || mk_fail_memory(diag)) &&
         mk_outputs_append(&writer->outputs, mk_buffer_bytes(&gif->written), diag);
    mk_buffer_truncate(&gif->written, 0);
    return ok;
}

static bool open_gif(MkFilmWriter *writer, MkDiag *diag) {
    const MkSize size = {writer->frame_layout.width, writer->frame_layout.height};
    if (writer->fps > MAX_FPS + 1)
        return mk_fail(diag, "bad-usage", MK_IN_FILE(writer->path),
                       "a GIF plays at no more than %d frames a second" MK_CURE
                       "lower --fps or --count, or write .apng or .mp4",
                       MAX_FPS);
    Gif *gif = writer->state = mk_alloc(1, sizeof *gif, diag);
    if (!gif || !mk_image_reshape(&gif->image, size, writer->frame_layout.format, diag) ||
        !(gif->indices = mk_alloc((size_t)size.width, (size_t)size.height, diag)) ||
        !mk_outputs_add(&writer->outputs, writer->path, &(MkBuffer){0}, diag))
        return false;
    gif->file = EGifOpen(&gif->written, buffer_output, &(int){0});
    if (gif->file)
        EGifSetGifVersion(gif->file, true);
    return flush_output(writer,
                        gif->file &&
                            EGifPutScreenDesc(gif->file, size.width, size.height, 8, 0, NULL) &&
                            EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
                            EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
                            EGifPutExtensionBlock(gif->file, 3, "\1\0\0") /* loops for ever */ &&
                            EGifPutExtensionTrailer(gif->file),
                        diag);
}

static void mark_transparent_pixels(Gif *gif, const uint8_t *pixels, bool is_first) {
    const size_t bytes = mk_image_pixel_bytes(&gif->image);
    const size_t count = (size_t)gif->image.width * (size_t)gif->image.height;
    for (size_t i = 0; i < count; i++) {
        const bool is_transparent =
            bytes == 4 ? pixels[4 * i + 3] < 128
                       : !is_first && memcmp(pixels + 3 * i, gif->image.pixels + 3 * i, 3) == 0;
        gif->indices[i] = is_transparent ? MK_TRANSPARENT_INDEX : 0;
    }
    memcpy(gif->image.pixels, pixels, count * bytes);
}

static bool add(MkFilmWriter *writer, MkBytes packet, MkDiag *diag) {
    Gif *gif = writer->state;
    const MkImage *image = &gif->image;
    uint8_t palette[256][3];
    mark_transparent_pixels(gif, (const uint8_t *)packet.data, writer->added == 0);
    if (!mk_palette_reduce(image, gif->indices, palette, diag))
        return false;

    /* The delay is in hundredths of a second. Rounding the start and end times, rather than the
     * duration, keeps the errors from adding up. */
    const double delay = round((double)(writer->added + 1) * 100 / writer->fps) -
                         round((double)writer->added * 100 / writer->fps);
    const GraphicsControlBlock control = {
        image->format == MK_PIXELS_RGBA ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
        (int)fmin(fmax(delay, 2), UINT16_MAX), MK_TRANSPARENT_INDEX};
    GifByteType extension[4];
    GifColorType colors[256];
    memcpy(colors, palette, sizeof colors);
    const ColorMapObject map = {.ColorCount = 256, .BitsPerPixel = 8, .Colors = colors};
    const bool ok = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE,
                                     (int)EGifGCBToExtension(&control, extension), extension) &&
                    EGifPutImageDesc(gif->file, 0, 0, image->width, image->height, false, &map) &&
                    EGifPutLine(gif->file, gif->indices, image->width * image->height);
    return flush_output(writer, ok, diag);
}

static bool close_gif(MkFilmWriter *writer, bool ok, MkDiag *diag) {
    Gif *gif = writer->state;
    if (!gif)
        return false;
    const bool closed = gif->file && EGifCloseFile(gif->file, &(int){0});
    ok = ok && flush_output(writer, closed, diag);
    mk_buffer_free(&gif->written);
    mk_image_free(&gif->image);
    free(gif->indices);
    free(gif);
    return ok;
}

const MkFilmFormat mk_gif_format = {NULL, open_gif, add, close_gif};
