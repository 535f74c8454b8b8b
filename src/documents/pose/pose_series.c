#include "documents/pose/pose_series.h"

#include "documents/json/json_lines.h"
#include "documents/pose/pose_table.h"

#include <string.h>

typedef struct Series {
    const MkPoseReader *reader;
    MkPose pose;
    size_t count;
    bool has_noted_cameras;
} Series;

static bool read_pose(Series *series, const MkValue *document, const char *default_name) {
    const MkPoseReader *reader = series->reader;
    MkPoseExtras extras;
    mk_pose_copy(&series->pose, reader->base);
    if (!mk_pose_read(document, reader->rig, &series->pose, &extras))
        return false;
    if (extras.has_camera && !series->has_noted_cameras)
        mk_note(reader->diag, "pose-camera-ignored", document->where,
                "one framing serves all the cells, so a pose's own camera is not used" MK_CURE
                "give it with --camera");
    series->has_noted_cameras |= extras.has_camera;
    series->count++;
    return reader->handle_pose(reader->context, &series->pose,
                               extras.name ? extras.name : default_name, reader->diag);
}

static bool read_document(Series *series, MkStream *stream) {
    MkDiag *diag = series->reader->diag;
    json_t *tree =
        mk_stream_take_rest(stream, diag)
            ? mk_document_parse(&stream->block, stream->path, series->reader->script, diag)
            : NULL;
    const MkValue root = mk_value_root(tree, MK_IN_FILE(stream->path), diag);
    bool ok = tree &&
              (json_is_array(tree) || read_pose(series, &root, mk_source_stem(stream->path).text));
    for (size_t i = 0; ok && i < json_array_size(tree); i++) {
        const MkValue item = mk_value_item(&root, i);
        ok = read_pose(series, &item, "");
    }
    json_decref(tree);
    return ok;
}

static bool read_lines(Series *series, MkStream *stream) {
    MkJsonLines lines = mk_json_lines(stream);
    MkValue value;
    bool ok = true;
    while (ok && (ok = mk_json_lines_next(&lines, &value, series->reader->diag)) && value.json)
        ok = read_pose(series, &value, "");
    mk_json_lines_free(&lines);
    return ok;
}

/* Returns whether the first line is a complete object, and more text follows it. */
static bool looks_like_json_lines(const char *text) {
    const size_t length = strcspn(text, "\n");
    json_t *first = text[0] == '{' && text[length + strspn(text + length, " \t\n")]
                        ? json_loadb(text, length, 0, NULL)
                        : NULL;
    const bool is_complete = first != NULL;
    json_decref(first);
    return is_complete;
}

static const char *const table_extensions[] = {".csv", ".tsv", NULL};
static const char *const line_extensions[] = {".jsonl", ".ndjson", NULL};
static const char *const document_extensions[] = {".json", ".lua", NULL};

static bool has_extension_in(const char *path, const char *const *extensions) {
    return mk_word_index(extensions, mk_path_extension(path)) >= 0;
}

/* Chooses the format by the file's extension, or else by how its text starts. */
static bool read_stream(Series *series, MkStream *stream) {
    const char *text = mk_buffer_text(&stream->block);
    text += strspn(text, " \t\n");
    if (!*text)
        return true;
    const bool is_table = has_extension_in(stream->path, table_extensions);
    if (has_extension_in(stream->path, line_extensions) ||
        (!is_table && looks_like_json_lines(text)))
        return read_lines(series, stream);
    const bool looks_like_document = strchr("{[", *text) || strncmp(text, "--", 2) == 0 ||
                                     strncmp(text, "return", 6) == 0 ||
                                     strncmp(text, "local ", 6) == 0;
    if (has_extension_in(stream->path, document_extensions) || (!is_table && looks_like_document))
        return read_document(series, stream);
    return mk_pose_table_read(series->reader, stream, &series->pose, &series->count);
}

static bool read_file(Series *series, const char *path) {
    MkStream stream;
    const bool ok = mk_stream_open(&stream, path, MK_SOURCE_POSE, series->reader->diag) &&
                    read_stream(series, &stream);
    mk_stream_close(&stream);
    return ok;
}

static bool read_folder(Series *series, const char *folder) {
    MkArena arena = {0};
    MkStrings files;
    bool ok = mk_path_list(folder, &files, &arena, series->reader->diag);
    for (size_t i = 0; ok && i < files.count; i++) {
        const char *path = files.items[i];
        if (has_extension_in(path, document_extensions) ||
            has_extension_in(path, line_extensions) || has_extension_in(path, table_extensions))
            ok = read_file(series, path);
    }
    mk_arena_free(&arena);
    return ok;
}

bool mk_poses_read(const MkPoseReader *reader, const char *path) {
    Series series = {.reader = reader};
    const bool ok =
        mk_pose_init(&series.pose, reader->rig, reader->diag) &&
        (mk_path_is_folder(path) ? read_folder(&series, path) : read_file(&series, path));
    mk_pose_free(&series.pose);
    return ok &&
           (series.count > 0 ||
            mk_fail(
                reader->diag, "no-poses", MK_IN_FILE(path),
                "there are no poses here" MK_CURE
                "give pose files, a list of poses, JSON Lines, or a CSV with a row for each pose"));
}
