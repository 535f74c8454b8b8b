#include "formats/costume_file.h"

#include "rig/dressing.h"

#include <fnmatch.h>
#include <string.h>

static bool read_color(const MkValue *value, vec3s *color) {
    MkColor parsed;
    if (!json_is_string(value->json))
        return mk_value_floats(value, color->raw, 3) &&
               (glms_vec3_max(*color) <= MK_BYTE_SCALE_THRESHOLD ||
                mk_value_reject(value, "a colour from 0 to 1, not to 255"));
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
static bool read_garment(MkStageReader *reader, const MkValue *value, MkMeshRun *garment) {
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

/* Copies what the part has on so far, and changes that. */
static bool dress_part(MkStageReader *reader, const MkValue *value, const MkRig *rig, size_t part,
                       const MkMeshRun **worn) {
    const MkMesh *mesh = rig->parts[part].mesh;
    const bool uses_runs = mk_part_uses_runs(rig, part);
    const MkMeshRun whole = {.material = mk_part_material(rig, part)};
    const MkMeshRun *before = *worn ? *worn : uses_runs ? mesh->runs : &whole;
    const size_t count = uses_runs ? mesh->run_count : 1;
    MkMeshRun *garments =
        mk_arena_alloc(&reader->world->arena, count, sizeof *garments, reader->diag);
    for (size_t i = 0; garments && i < count; i++) {
        garments[i] = before[i];
        garments[i].finish =
            before[i].material.finish ? *before[i].material.finish : MK_PLAIN_FINISH;
        if (!read_garment(reader, value, &garments[i]))
            return false;
    }
    *worn = garments;
    return garments != NULL;
}

static bool dress_matches(MkStageReader *reader, const MkValue *value, const char *pattern,
                          const MkRig *rig, const MkMeshRun **materials) {
    bool has_matched = false;
    for (size_t part = 0; part < rig->part_count; part++) {
        if (fnmatch(pattern, rig->part_keys.keys[part].name, 0) != 0 &&
            strcmp(pattern, mk_part_key(rig, part).text) != 0)
            continue;
        if (!dress_part(reader, value, rig, part, &materials[part]))
            return false;
        has_matched = true;
    }
    MkPhrase key;
    return has_matched ||
           mk_keys_require(&rig->part_keys, pattern, "part", mk_value_where(value, &key),
                           &(uint32_t){0}, reader->diag);
}

/* The value's key is patterns, with commas between. */
static bool dress(MkStageReader *reader, const MkValue *value, const MkRig *rig,
                  const MkMeshRun **materials) {
    char *rest = mk_arena_copy(&reader->world->arena, value->key, reader->diag);
    bool ok = rest != NULL;
    while (ok && rest)
        ok = dress_matches(reader, value, mk_trim(strsep(&rest, ",")), rig, materials);
    return ok;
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
    const MkMeshRun **materials =
        mk_arena_alloc(&reader->world->arena, actor->model->rig->part_count,
                       sizeof(const MkMeshRun *), reader->diag);
    MK_EACH_MEMBER (&costume, value)
        if (!materials || !dress(reader, &value, actor->model->rig, materials))
            return false;
    actor->materials = materials;
    reader->costume.json = costume.json;
    reader->costume.wearer = actor;
    return materials != NULL;
}
