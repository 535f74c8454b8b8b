/* Writes each frame to a numbered file of its own. */
#include "image/film/writer.h"

#include "base/path.h"
#include "image/picture_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A frame's path is `before`, its number padded with zeros to `width` digits, and `after`. */
typedef struct Pattern {
    MkPath before, after;
    int width;
} Pattern;

/* A name from the web has an escape such as %20 for each space or sign, and a "d" may follow it by
 * chance. No frame number is as wide as the lowest of those escapes. */
enum { MAX_WIDTH = 19 };

/* Returns the length of the %d or %04d that `text` starts with, or 0 if there is none. */
static size_t placeholder_length(const char *text) {
    if (text[0] != '%')
        return 0;
    const size_t digits = strspn(text + 1, "0123456789");
    return text[1 + digits] == 'd' && strtol(text + 1, NULL, 10) <= MAX_WIDTH ? digits + 2 : 0;
}

/* Returns whether what looks like a placeholder, and ends at `rest`, is just part of a folder's
 * name: that of a folder that exists, or one in which it starts a word, as in "50%done/". */
static bool is_part_of_folder_name(const char *path, const char *rest) {
    const char *name_end = strchrnul(rest, '/');
    return (*name_end == '/' && isalpha((unsigned char)*rest)) ||
           mk_path_is_folder(mk_path("%.*s", (int)(name_end - path), path).text);
}

/* Splits the path at its last placeholder, and returns false if it has none. */
static bool split_at_placeholder(const char *path, Pattern *pattern) {
    for (size_t at = strlen(path); at-- > 0;) {
        const size_t length = placeholder_length(path + at);
        if (length > 0 && !is_part_of_folder_name(path, path + at + length)) {
            *pattern = (Pattern){.before = mk_path("%.*s", (int)at, path),
                                 .after = mk_path("%s", path + at + length),
                                 .width = (int)strtol(path + at + 1, NULL, 10)};
            return true;
        }
    }
    return false;
}

bool mk_is_numbered_name(const char *path) {
    Pattern pattern;
    return split_at_placeholder(path, &pattern);
}

static bool open_numbered(MkFilmWriter *writer, MkDiag *diag) {
    Pattern *pattern = writer->state = mk_alloc(1, sizeof *pattern, diag);
    if (pattern && !split_at_placeholder(writer->path, pattern))
        *pattern =
            (Pattern){.before = mk_path_join(writer->path, ""), .after = {".png"}, .width = 6};
    return pattern != NULL;
}

static MkPath frame_path(const MkFilmWriter *writer, size_t index) {
    const Pattern *pattern = writer->state;
    return mk_path("%s%0*zu%s", pattern->before.text, pattern->width, index, pattern->after.text);
}

bool mk_numbered_check(const MkFilmWriter *writer, const MkDestinations *taken, MkDiag *diag) {
    for (size_t i = 0; i < writer->count; i++)
        if (!mk_destinations_check(taken, frame_path(writer, i).text, diag))
            return false;
    return true;
}

static bool pack(const MkFilmWriter *writer, const MkImage *image, MkBuffer *packet, MkDiag *diag) {
    return mk_picture_encode(image, frame_path(writer, 0).text, packet, diag);
}

/* Sheets, and films that are given a folder, all start at this name. Films with names of their own
 * may share a folder. */
static bool lock_folder(MkFilmWriter *writer, MkDiag *diag) {
    const MkPath first = frame_path(writer, 0);
    return strcmp(mk_path_name(first.text), "000000.png") != 0 ||
           mk_folder_lock_take(&writer->lock, mk_path_folder(first.text).text, MK_LOCK_EXCLUSIVE,
                               diag);
}

static bool add(MkFilmWriter *writer, MkBytes packet, MkDiag *diag) {
    if (writer->added == 0 && !lock_folder(writer, diag))
        return false;
    MkOutputs outputs = {0};
    return mk_outputs_finish(
        &outputs,
        mk_outputs_add(&outputs, frame_path(writer, writer->added).text, &(MkBuffer){0}, diag) &&
            mk_outputs_append(&outputs, packet, diag),
        diag);
}

static bool close_numbered(MkFilmWriter *writer, bool ok, MkDiag *diag) {
    if (ok) {
        const MkPath next = frame_path(writer, writer->added);
        if (mk_path_is_file(next.text))
            mk_note(diag, "stale-frames", MK_IN_FILE(next.text),
                    "this frame and any after it are an earlier run's" MK_CURE "delete them");
    }
    mk_folder_lock_release(&writer->lock);
    free(writer->state);
    return ok;
}

const MkFilmFormat mk_numbered_format = {pack, open_numbered, add, close_numbered};
