#include "formats/costume_file.h"

#include "rig/dressing.h"

#include <fnmatch.h>
#include <string.h>

typedef struct Garment {
    MkMaterial material;
    MkFinish finish;
} Garment;

static bool read_color(const MkValue *value, vec3s *color) {
    MkColor parsed;
    if (!json_is_string(value->json))
        return mk_value_floats(value, color->raw, 3);
    const bool ok = mk_color_parse(json_string_value(value->json), &parsed) && parsed.a > 0;
    *color = glms_vec3_divs(mk_vec3(parsed.r, parsed.g, parsed.b), 255);
    return ok || mk_value_reject(value, "\"#rrggbb\", or [r, g, b] from 0 to 1");
}

static bool read_texture(MkStageReader *reader, const MkValue *value, MkFinish *finish) {
    const char *name = NULL;
    if (!mk_value_text(value, &name) || !name)
        return !value->json;
    MkAssets assets;
    MkPhrase key;
    finish->texture =
        mk_assets_init(&assets, &reader->world->shelf, reader->options->rig->mesh_paths,
                       value->where.file, reader->diag)
            ? mk_assets_texture(&assets, name, NULL, mk_value_where(value, &key), reader->diag)
            : NULL;
    mk_assets_free(&assets);
    return finish->texture != NULL;
}

/* Changes what the value names, and leaves the rest. */
static bool read_garment(MkStageReader *reader, const MkValue *value, Garment *garment) {
    static const char *const keys[] = {"color",   "specular", "shininess", "emission",
                                       "opacity", "texture",  NULL};
    if (!json_is_object(value->json))
        return read_color(value, &garment->material.kd);
    MkValue members[MK_COUNT(keys) - 1];
    for (size_t i = 0; keys[i]; i++)
        members[i] = mk_value_member(value, keys[i]);
    double shininess = garment->material.shininess;
    double opacity = garment->finish.opacity;
    const bool ok =
        mk_value_check_keys(value, keys) && read_color(&members[0], &garment->material.kd) &&
        read_color(&members[1], &garment->material.ks) &&
        mk_value_number(&members[2], &shininess) &&
        read_color(&members[3], &garment->finish.emission) &&
        mk_value_number(&members[4], &opacity) &&
        ((opacity >= 0 && opacity <= 1) || mk_value_reject(&members[4], "a number from 0 to 1")) &&
        read_texture(reader, &members[5], &garment->finish);
    garment->material.shininess = (float)fmax(shininess, 0);
    garment->finish.opacity = (float)opacity;
    garment->finish.blends |= members[4].json != NULL;
    if (members[3].json || members[4].json || members[5].json)
        garment->material.finish = &garment->finish;
    return ok;
}

/* `patterns` are globs, with commas between. */
static bool matches(const char *patterns, const MkRig *rig, size_t part) {
    MkPhrase list = mk_phrase("%s", patterns);
    for (char *rest = list.text; rest;) {
        const char *pattern = mk_trim(strsep(&rest, ","));
        if (fnmatch(pattern, rig->part_keys.keys[part].name, 0) == 0 ||
            strcmp(pattern, mk_part_key(rig, part).text) == 0)
            return true;
    }
    return false;
}

static bool dress(MkStageReader *reader, const MkValue *value, const MkRig *rig,
                  const MkMaterial **materials) {
    bool has_matched = false;
    for (size_t part = 0; part < rig->part_count; part++) {
        if (!matches(value->key, rig, part))
            continue;
        Garment *garment = mk_arena_alloc(&reader->world->arena, 1, sizeof *garment, reader->diag);
        if (!garment)
            return false;
        garment->material = materials[part] ? *materials[part] : mk_part_material(rig, part);
        garment->finish = garment->material.finish ? *garment->material.finish : MK_PLAIN_FINISH;
        if (!read_garment(reader, value, garment))
            return false;
        materials[part] = &garment->material;
        has_matched = true;
    }
    MkPhrase key;
    return has_matched ||
           mk_keys_require(&rig->part_keys, value->key, "part", mk_value_where(value, &key),
                           &(uint32_t){0}, reader->diag);
}

bool mk_costume_read(MkStageReader *reader, MkActor *actor) {
    MkValue holders[2];
    const MkValue costume = mk_stage_actor_member(reader, actor->name, "materials", holders);
    if (!json_is_object(costume.json))
        return !costume.json ||
               mk_value_reject(&costume, "an object such as {\"chest\": \"#cc3322\"}");
    if (costume.json == reader->costume.json && actor->model == reader->costume.wearer->model) {
        actor->materials = reader->costume.wearer->materials;
        return true;
    }
    const MkMaterial **materials =
        mk_arena_alloc(&reader->world->arena, actor->model->rig->part_count,
                       sizeof(const MkMaterial *), reader->diag);
    MK_EACH_MEMBER (&costume, value)
        if (!materials || !dress(reader, &value, actor->model->rig, materials))
            return false;
    actor->materials = materials;
    reader->costume.json = costume.json;
    reader->costume.wearer = actor;
    return materials != NULL;
}
