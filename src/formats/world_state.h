/* A world at one time, as documents. */
#pragma once

#include "scene/world.h"

#include <jansson.h>

/* A lone puppet's pose, or a stage's actors with theirs. `camera` may be NULL. */
json_t *mk_world_to_json(const MkWorld *world, const MkPose *whole, const MkCamera *camera);

/* What each actor of a stage is doing, for people or for programs. */
void mk_stage_write_text(const MkWorld *world, double time, MkBuffer *out);
json_t *mk_stage_to_json(const MkWorld *world, double time);
