#include "documents/stage/material_overrides.h"

#include "base/elementary.h"
#include "import/assets/texture_loader.h"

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

/* Stages give colours as the display shows them, but a model's materials are in linear light. */
static bool read_color_for(const MkMaterial *material, const MkValue *value, vec3s *color) {
    if (!read_color(value, color))
        return false;
    if (value->json && mk_material_is_linear(material))
        *color = mk_linear_from_srgb(*color);
    return true;
}

/* Gives a model's material the nearest thing to a highlight of this shininess and colour, either of
 * which may be NULL. Its highlight has no colour of its own, but a black one is as good as none. */
static void set_roughness(MkFinish *finish, const float *shininess, const vec3s *specular) {
    if (specular && glms_vec3_max(*specular) <= 0) {
        finish->metalness = 0;
        finish->roughness = 1;
        finish->maps[MK_MAP_METAL_ROUGH].texture = NULL;
    } else if (shininess) {
        finish->roughness = (float)mk_pow(2 / (*shininess + 2), 0.25F);
    }
}

static bool read_texture(MkStageReader *reader, const MkValue *value, MkMap *map) {
    const char *name = NULL;
    if (!mk_value_text(value, &name) || !name)
        return !value->json;
    MkAssetFinder finder;
    MkPhrase key;
    map->texture =
        mk_asset_finder_init(&finder, &reader->world->asset_cache,
                             reader->settings->import.mesh_paths, value->where.file, reader->diag)
            ? mk_asset_find_texture(&finder, name, mk_value_where(value, &key), reader->diag)
            : NULL;
    mk_asset_finder_free(&finder);
    return map->texture != NULL;
}

/* Changes only the properties that the value gives. */
static bool read_override(MkStageReader *reader, const MkValue *value, MkSubmesh *submesh) {
    static const char *const keys[] = {"color",   "specular", "shininess", "emission",
                                       "opacity", "texture",  NULL};
    const MkMaterial *material = &submesh->material;
    if (!json_is_object(value->json))
        return read_color_for(material, value, &submesh->material.kd);
    MkValue members[MK_COUNT(keys) - 1];
    for (size_t i = 0; keys[i]; i++)
        members[i] = mk_value_member(value, keys[i]);
    double shininess = submesh->material.shininess;
    double opacity = submesh->finish.opacity;
    const bool ok =
        mk_value_check_keys(value, keys) &&
        read_color_for(material, &members[0], &submesh->material.kd) &&
        read_color(&members[1], &submesh->material.ks) &&
        mk_value_number(&members[2], &shininess) &&
        read_color_for(material, &members[3], &submesh->finish.emission) &&
        mk_value_number(&members[4], &opacity) &&
        ((opacity >= 0 && opacity <= 1) || mk_value_reject(&members[4], "a number from 0 to 1")) &&
        read_texture(reader, &members[5], &submesh->finish.maps[MK_MAP_COLOR]);
    submesh->material.shininess = (float)fmax(shininess, 0);
    submesh->finish.opacity = (float)opacity;
    submesh->finish.blends |= members[4].json != NULL;
    /* A texture with alpha makes a cut-out, even of a model's opaque material. */
    if (members[5].json && submesh->finish.cutoff == 0)
        submesh->finish.cutoff = MK_PLAIN_FINISH.cutoff;
    if (mk_material_is_linear(material))
        set_roughness(&submesh->finish, members[2].json ? &material->shininess : NULL,
                      members[1].json ? &material->ks : NULL);
    if (material->finish || members[3].json || members[4].json || members[5].json)
        submesh->material.finish = &submesh->finish;
    return ok;
}

/* Copies the part's materials, including any earlier overrides, and applies the value to the
 * copy. */
static bool override_part(MkStageReader *reader, const MkValue *value, const MkRig *rig,
                          size_t part, const MkSubmesh **overridden) {
    const MkMesh *mesh = rig->parts[part].mesh;
    const bool uses_submeshes = mk_part_uses_mesh_materials(rig, part);
    const MkSubmesh single = {.material = mk_part_material(rig, part)};
    const MkSubmesh *before = *overridden      ? *overridden
                              : uses_submeshes ? mesh->submeshes
                                               : &single;
    const size_t count = uses_submeshes ? mesh->submesh_count : 1;
    MkSubmesh *submeshes =
        mk_arena_alloc(&reader->world->arena, count, sizeof *submeshes, reader->diag);
    for (size_t i = 0; submeshes && i < count; i++) {
        submeshes[i] = before[i];
        submeshes[i].finish =
            before[i].material.finish ? *before[i].material.finish : MK_PLAIN_FINISH;
        if (!read_override(reader, value, &submeshes[i]))
            return false;
    }
    *overridden = submeshes;
    return submeshes != NULL;
}

/* Returns the first of the sorted keys whose name does not come before the prefix. */
static size_t first_with_prefix(const MkKeys *keys, const char *prefix, size_t length) {
    size_t first = 0;
    for (size_t end = keys->count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strncmp(keys->sorted[middle]->name, prefix, length) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* A pattern is compared only with the names that start as it does. If it has no special character,
 * its NUL counts too, so those are the names that equal it. */
static bool override_matches(MkStageReader *reader, const MkValue *value, const char *pattern,
                             const MkRig *rig, const MkSubmesh **materials) {
    const MkKeys *keys = &rig->part_keys;
    size_t length = strcspn(pattern, "*?[\\");
    length += pattern[length] == '\0';
    uint32_t keyed = MK_NONE;
    bool has_matched = mk_keys_find(keys, pattern, &keyed);
    if (has_matched && !override_part(reader, value, rig, keyed, &materials[keyed]))
        return false;
    for (size_t i = first_with_prefix(keys, pattern, length);
         i < keys->count && strncmp(keys->sorted[i]->name, pattern, length) == 0; i++) {
        const size_t part = (size_t)(keys->sorted[i] - keys->keys);
        if (part == keyed || fnmatch(pattern, keys->sorted[i]->name, 0) != 0)
            continue;
        if (!override_part(reader, value, rig, part, &materials[part]))
            return false;
        has_matched = true;
    }
    MkPhrase key;
    return has_matched ||
           mk_keys_require(&rig->part_keys, pattern, "part", mk_value_where(value, &key),
                           &(uint32_t){0}, reader->diag);
}

/* The value's key is a list of patterns for part names, separated by commas. */
static bool override_patterns(MkStageReader *reader, const MkValue *value, const MkRig *rig,
                              const MkSubmesh **materials) {
    char *rest = mk_arena_copy(&reader->world->arena, value->key, reader->diag);
    bool ok = rest != NULL;
    while (ok && rest)
        ok = override_matches(reader, value, mk_trim(strsep(&rest, ",")), rig, materials);
    return ok;
}

bool mk_material_overrides_read(MkStageReader *reader, MkActor *actor) {
    MkValue parents[2];
    const MkValue overrides = mk_stage_actor_member(reader, actor->name, "materials", parents);
    if (!json_is_object(overrides.json))
        return !overrides.json ||
               mk_value_reject(&overrides, "an object such as {\"chest\": \"#cc3322\"}");
    if (overrides.json == reader->overrides.json &&
        actor->puppet == reader->overrides.actor->puppet) {
        actor->materials = reader->overrides.actor->materials;
        return true;
    }
    const MkSubmesh **materials =
        mk_arena_alloc(&reader->world->arena, actor->puppet->rig->part_count,
                       sizeof(const MkSubmesh *), reader->diag);
    MK_EACH_MEMBER (&overrides, value)
        if (!materials || !override_patterns(reader, &value, actor->puppet->rig, materials))
            return false;
    actor->materials = materials;
    reader->overrides.json = overrides.json;
    reader->overrides.actor = actor;
    return materials != NULL;
}
