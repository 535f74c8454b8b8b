#include "jobs/sheet/manifest.h"

#include "documents/json/json_out.h"
#include "documents/pose/camera_file.h"
#include "documents/report/world_state.h"
#include "jobs/sheet/folder_files.h"
#include "render/silhouette.h"

const char *mk_row_text(const json_t *row, const char *key) {
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : "";
}

size_t mk_row_integer(const json_t *row, const char *key) {
    return (size_t)mk_clamp(json_number_value(json_object_get(row, key)), 0, MK_MAX_CELLS);
}

MkIdentity mk_row_identity(const json_t *row) {
    const json_t *sheet = json_object_get(row, "sheet");
    MkIdentity identity;
    snprintf(identity.fingerprint, sizeof identity.fingerprint, "%s",
             mk_row_text(sheet, "fingerprint"));
    snprintf(identity.digest, sizeof identity.digest, "%s", mk_row_text(sheet, "digest"));
    return identity;
}

static MkPhrase caption_of(const MkPlan *plan, const MkCell *cell) {
    const MkFigure *figure = cell->figure;
    const bool has_views =
        figure->views > 1 && !plan->sources.cells->random_camera && !mk_figure_is_broken(figure);
    const MkPhrase fields[] = {
        mk_phrase("%s", plan->figure_count > 1 ? figure->label : ""),
        *cell->tag.name.text || figure->poses.count <= 1 ? mk_phrase("%s", cell->tag.name.text)
                                                         : mk_phrase("pose %zu", cell->pose + 1),
        has_views ? mk_phrase("%.4g\u00B0", 360.0 * (double)cell->view / (double)figure->views)
                  : (MkPhrase){""},
    };
    MkPhrase caption = {""};
    for (size_t i = 0; i < MK_COUNT(fields); i++)
        if (*fields[i].text)
            caption =
                mk_phrase("%s%s%s", caption.text, *caption.text ? " \u00B7 " : "", fields[i].text);
    return caption;
}

/* Returns the sprite's anchor: the ground under the root, from 0 to 1 across and down the cell. */
static json_t *anchor_of(const MkCell *cell) {
    const MkSize size = cell->frame.size;
    vec2s pixel;
    if (!cell->frame.list ||
        !mk_camera_project(&cell->frame.camera, size, cell->figure->ground, &pixel))
        return json_pack("[fi]", 0.5, 1);
    return mk_json_floats(
        (const float[]){pixel.x / (float)size.width, pixel.y / (float)size.height}, 2);
}

/* Returns a list of rows. The matrix multiplies a column vector from the left. */
static json_t *matrix_to_json(mat4s matrix) {
    const mat4s rows = glms_mat4_transpose(matrix);
    json_t *json = json_array();
    for (int i = 0; i < 4; i++)
        json = mk_json_append(json, mk_json_floats(rows.raw[i], 4));
    return json;
}

/* Adds what a data set needs to know of a frame: its pose, camera, bounding box and keypoints. */
static json_t *add_ground_truth(json_t *row, const MkCell *cell) {
    const MkFrame *frame = &cell->frame;
    row = mk_json_set(row, "pose",
                      mk_world_to_json(cell->figure->shot.world, &cell->figure->pose, NULL));
    row = mk_json_set(row, "camera", mk_camera_to_json(&frame->camera));
    row = mk_json_set(row, "view_matrix", matrix_to_json(mk_camera_view(&frame->camera)));
    row = mk_json_set(row, "projection_matrix",
                      matrix_to_json(mk_camera_projection(&frame->camera, frame->size)));
    row = mk_json_set(row, "bbox", mk_json_rect(mk_frame_tight_bounds(frame)));
    return mk_json_set(row, "keypoints",
                       mk_keypoints_to_json(&cell->figure->shot.builder.scene, frame));
}

static json_t *passes_of(const MkPlan *plan, const MkCell *cell) {
    json_t *files = json_object();
    for (MkPass pass = MK_PASS_ID; cell->frame.list && pass < MK_PASS_COUNT; pass++)
        if (plan->passes >> pass & 1)
            files = mk_json_set(files, mk_pass_names[pass],
                                json_string(mk_frame_name(cell->index, pass).text));
    return files;
}

json_t *mk_manifest_row(const MkPlan *plan, const MkCell *cell, bool in_full) {
    const MkSize size = cell->frame.size;
    json_t *row = json_pack("{sI ss so so so sI so s[ii] so}", "index", (json_int_t)cell->index,
                            "file", mk_frame_name(cell->index, MK_PASS_COLOR).text, "passes",
                            passes_of(plan, cell), "puppet", mk_json_text(cell->figure->label),
                            "name", mk_json_text(cell->tag.name.text), "view",
                            (json_int_t)cell->view, "sequence", mk_json_text(cell->tag.sequence),
                            "size", size.width, size.height, "anchor", anchor_of(cell));
    row = mk_json_set(row, "duration", mk_json_number(fmax(1, round(1000 * cell->tag.seconds))));
    if (!cell->frame.list)
        row = mk_json_set(row, "error", mk_json_text(cell->figure->error_message.text));
    else if (in_full)
        row = add_ground_truth(row, cell);
    return mk_json_set(row, "sheet",
                       json_pack("{si ss ss sI sI sb so ss}", "version", 1, "fingerprint",
                                 plan->identity.fingerprint, "digest", plan->identity.digest,
                                 "cells", (json_int_t)plan->cell_count, "run",
                                 (json_int_t)cell->run, "gallery", plan->figure_count > 1,
                                 "caption", mk_json_text(caption_of(plan, cell).text), "background",
                                 mk_color_name(plan->style.background).text));
}
