/* Writes each frame to a numbered file of its own. */
#include "image/film/writer.h"

#include "base/path.h"
#include "image/picture_file.h"

#include <stdlib.h>
#include <string.h>

/* Returns the path's %d or %04d placeholder and sets `end` just past it, or returns NULL. */
static const char *find_placeholder(const char *path, const char **end) {
    for (const char *mark = strchr(path, '%'); mark; mark = strchr(mark + 1, '%')) {
        *end = mark + 1 + strspn(mark + 1, "0123456789");
        if (*(*end)++ == 'd' && *end - mark <= 4)
            return mark;
    }
    return NULL;
}

bool mk_is_numbered_name(const char *path) {
    return find_placeholder(path, &(const char *){NULL}) != NULL;
}

static MkPath next_frame_path(const MkFilmWriter *writer) {
    const char *end = NULL;
    const char *mark = find_placeholder(writer->path, &end);
    if (!mark)
        return mk_path_join(writer->path, mk_path("%06zu.png", writer->added).text);
    return mk_path("%.*s%0*zu%s", (int)(mark - writer->path), writer->path,
                   (int)strtol(mark + 1, NULL, 10), writer->added, end);
}

static bool pack(const MkFilmWriter *writer, const MkImage *image, MkBuffer *packet, MkDiag *diag) {
    return mk_picture_encode(image, writer->path, packet, diag);
}

static bool add(MkFilmWriter *writer, MkBytes packet, MkDiag *diag) {
    MkOutputs outputs = {0};
    return mk_outputs_finish(
        &outputs,
        mk_outputs_add(&outputs, next_frame_path(writer).text, &(MkBuffer){0}, diag) &&
            mk_outputs_append(&outputs, packet, diag),
        diag);
}

static bool close_numbered(MkFilmWriter *writer, bool ok, MkDiag *diag) {
    const MkPath next = next_frame_path(writer);
    if (ok && mk_path_is_file(next.text))
        mk_note(diag, "stale-frames", MK_IN_FILE(next.text),
                "this frame and any after it are an earlier run's" MK_CURE "delete them");
    return ok;
}

const MkFilmFormat mk_numbered_format = {.pack = pack, .add = add, .close = close_numbered};
