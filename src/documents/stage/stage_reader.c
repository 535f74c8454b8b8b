#include "documents/stage/stage_reader.h"

#include "base/suggest.h"
#include "documents/pose/clip_file.h"

MkValue mk_stage_actor_member(const MkStageReader *reader, const char *actor, const char *key,
                              MkValue holders[2]) {
    holders[0] = mk_value_member(reader->document, "actors");
    holders[1] = mk_value_member(&holders[0], actor);
    const char *template = json_string_value(json_object_get(holders[1].json, "template"));
    if (template && !json_object_get(holders[1].json, key)) {
        holders[0] = mk_value_member(reader->document, "templates");
        holders[1] = mk_value_member(&holders[0], template);
    }
    return mk_value_member(&holders[1], key);
}

const MkClip *mk_stage_clip(MkStageReader *reader, const MkValue *value, const MkRig *rig) {
    const MkPath key = json_is_string(value->json)
                           ? mk_path("%p %s", (const void *)rig, json_string_value(value->json))
                           : mk_path("%p%p", (const void *)rig, (void *)value->json);
    const json_t *known = json_object_get(reader->clip_numbers, key.text);
    if (known)
        return reader->world->clips.items[json_integer_value(known)];

    MkPath path;
    MkValue document;
    MkClip clip;
    json_t *tree =
        mk_value_follow(value, MK_SOURCE_CLIP, &reader->settings->import.script, &path, &document);
    const MkClip *kept =
        tree && mk_clip_read(&document, rig, &reader->settings->import.script, &clip)
            ? mk_world_keep_clip(reader->world, &clip, reader->diag)
            : NULL;
    json_decref(tree);
    if (kept)
        json_object_set_new_nocheck(reader->clip_numbers, key.text,
                                    json_integer((json_int_t)reader->world->clips.count - 1));
    return kept;
}

bool mk_stage_number(json_t *numbers, const char *name, const char *noun, MkWhere where,
                     size_t *number, MkDiag *diag) {
    json_t *found = json_object_get(numbers, name);
    *number = (size_t)json_integer_value(found);
    if (found)
        return true;
    MkSuggester suggester = mk_suggester(name);
    const char *other = NULL;
    json_object_foreach (numbers, other, found)
        mk_suggester_offer(&suggester, other);
    return mk_fail(diag, mk_phrase("unknown-%s", noun).text, where,
                   "the stage has no %s '%.100s'" MK_CURE "%s", noun, name,
                   mk_suggester_cure(&suggester).text);
}
