/* Describes a world at one time: its poses, what its actors are doing, and its keypoints. */
#pragma once

#include "scene/keypoints.h"
#include "scene/world.h"

#include <jansson.h>

/* A lone puppet's pose, or a stage's actors with theirs. `camera` may be NULL. */
json_t *mk_world_to_json(const MkWorld *world, const MkPose *whole, const MkCamera *camera);

/* What each actor of a stage is doing, for people or for programs. */
void mk_stage_write_text(const MkWorld *world, double time, MkBuffer *out);
json_t *mk_stage_to_json(const MkWorld *world, double time);

/* Returns the list that --keypoints writes, or NULL if memory runs out. */
json_t *mk_keypoints_to_json(const MkPosedScene *scene, const MkFrame *frame);
