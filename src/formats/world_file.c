#include "formats/world_file.h"

#include "base/text_reader.h"
#include "formats/clip_file.h"
#include "formats/stage_file.h"

#include <string.h>

static bool take_puppet(MkWorld *world, MkRig *rig, const MkWorldOptions *options, MkDiag *diag) {
    const MkPuppet *puppet = mk_world_keep_rig(world, rig, diag);
    world->actors = puppet ? mk_arena_alloc(&world->arena, 1, sizeof *world->actors, diag) : NULL;
    if (!world->actors)
        return false;
    world->rig = rig;
    world->camera = rig->blueprint.environment.camera;
    world->actors[world->actor_count++].puppet = puppet;
    if (options->stage.schedule)
        return mk_fail(diag, "bad-usage", MK_IN_FILE(mk_rig_path(rig)),
                       "this is a puppet, and only a stage has a schedule" MK_CURE
                       "leave out --schedule");
    MkClip clip;
    return !options->clip || (mk_clip_load(options->clip, rig, options->script, &clip, diag) &&
                              (world->actors->clip = mk_world_keep_clip(world, &clip, diag)));
}

MkWorld *mk_world_load(const char *path, const MkWorldOptions *options, MkDiag *diag) {
    MkBuffer text = {0};
    MkWorld *world =
        mk_text_read(path, MK_SOURCE_PUPPET, &text, diag) ? mk_alloc(1, sizeof *world, diag) : NULL;
    json_t *stage = NULL;
    MkRig *rig = NULL;
    const char *content = mk_buffer_text(&text);
    if (world && (mk_path_has_extension(path, ".json") || content[strspn(content, " \t\n")] == '{'))
        stage = mk_json_parse(mk_buffer_bytes(&text), MK_IN_FILE(path), diag);
    else if (world)
        rig = mk_script_run(path, &text, options->script, options->rig, &stage, diag);
    mk_buffer_free(&text);

    const MkValue document = mk_value_root(stage, MK_IN_FILE(path), diag);
    const bool ok = (stage ? mk_stage_read(&document, options, world)
                           : rig && take_puppet(world, rig, options, diag)) &&
                    mk_world_finish(world, diag);
    json_decref(stage);
    if (!ok)
        mk_world_free(world);
    return ok ? world : NULL;
}
