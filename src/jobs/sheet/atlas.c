#include "jobs/sheet/atlas.h"

#include "documents/json/json_out.h"
#include "jobs/sheet/manifest.h"

static json_t *rect_to_json(MkRect rect) {
    return json_pack("{si si si si}", "x", rect.x, "y", rect.y, "w", rect.width, "h", rect.height);
}

static json_t *frame_to_json(const json_t *row, MkRect place) {
    const json_t *anchor = json_object_get(row, "anchor");
    json_t *point =
        json_pack("{so so}", "x", mk_json_number(json_number_value(json_array_get(anchor, 0))), "y",
                  mk_json_number(json_number_value(json_array_get(anchor, 1))));
    return json_pack("{so sb sb so s{si si} si sO so ss sI}", "frame", rect_to_json(place),
                     "rotated", false, "trimmed", false, "spriteSourceSize",
                     rect_to_json((MkRect){0, 0, place.width, place.height}), "sourceSize", "w",
                     place.width, "h", place.height, "duration",
                     (int)mk_row_integer(row, "duration"), "anchor", point, "pivot", point, "name",
                     mk_row_text(row, "name"), "view", (json_int_t)mk_row_integer(row, "view"));
}

/* Returns the name of the cell's animation, such as "walk_3" for view 3 of a walk, or
 * "a/puppet.lua/walk_3" in a gallery. No two are equal, because the puppets' labels differ, so do
 * the sequences of each puppet, and a sequence has no slash. */
static json_t *animation_of(const json_t *row) {
    const bool in_gallery = json_is_true(json_object_get(json_object_get(row, "sheet"), "gallery"));
    return json_sprintf("%s%s%s_%zu", in_gallery ? mk_row_text(row, "puppet") : "",
                        in_gallery ? "/" : "", mk_row_text(row, "sequence"),
                        mk_row_integer(row, "view"));
}

void mk_atlas_add(MkAtlas *atlas, const json_t *row, MkRect place) {
    const size_t index = mk_row_integer(row, "index");
    if (index == 0)
        *atlas = (MkAtlas){json_object(), json_object(), json_array()};
    const MkPhrase key = mk_phrase("%zu", index);
    atlas->frames = mk_json_set(atlas->frames, key.text, frame_to_json(row, place));

    json_t *name = animation_of(row);
    json_t *earlier = json_object_get(atlas->animations, json_string_value(name));
    atlas->animations = mk_json_set(
        atlas->animations, json_string_value(name),
        mk_json_append(earlier ? json_incref(earlier) : json_array(), json_string(key.text)));
    json_t *tag = json_array_get(atlas->tags, json_array_size(atlas->tags) - 1);
    if (json_equal(json_object_get(tag, "name"), name))
        json_integer_set(json_object_get(tag, "to"), (json_int_t)index);
    else
        atlas->tags = mk_json_append(
            atlas->tags, json_pack("{sO sI sI ss}", "name", name, "from", (json_int_t)index, "to",
                                   (json_int_t)index, "direction", "forward"));
    json_decref(name);
}

json_t *mk_atlas_to_json(const MkAtlas *atlas, const char *image, MkSize size) {
    return json_pack("{sO sO s{ss ss so ss s{si si} ss sO}}", "frames", atlas->frames, "animations",
                     atlas->animations, "meta", "app", "manikin", "version", "1", "image",
                     mk_json_text(image), "format", "RGBA8888", "size", "w", size.width, "h",
                     size.height, "scale", "1", "frameTags", atlas->tags);
}

void mk_atlas_free(MkAtlas *atlas) {
    json_decref(atlas->frames);
    json_decref(atlas->animations);
    json_decref(atlas->tags);
    *atlas = (MkAtlas){0};
}
