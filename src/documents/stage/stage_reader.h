/* What the readers of a stage's actors and of its schedule share. */
#pragma once

#include "documents/json/document.h"
#include "documents/stage/load_settings.h"
#include "scene/timeline.h"
#include "scene/world.h"

typedef struct MkStageReader {
    MkWorld *world;
    const MkLoadSettings *settings;
    const MkValue *document;
    MkDiag *diag;
    /* Objects that map a name to an index. */
    json_t *actor_numbers, *place_numbers, *puppet_numbers, *clip_numbers;
    MkPlace *places;
    /* The latest costume, which the next actor of a template will want too. */
    struct {
        const json_t *json;
        const MkActor *actor;
    } overrides;
} MkStageReader;

/* An actor's key, or its template's. `holders` keep the way to it. */
MkValue mk_stage_actor_member(const MkStageReader *reader, const char *actor, const char *key,
                              MkValue holders[2]);

/* A clip by name or written out, bound to a rig. Each is read once for each rig. */
const MkClip *mk_stage_clip(MkStageReader *reader, const MkValue *value, const MkRig *rig);

/* Reports a name that `numbers` lacks. `noun` is "place", for instance. */
bool mk_stage_number(json_t *numbers, const char *name, const char *noun, MkWhere where,
                     size_t *number, MkDiag *diag);
