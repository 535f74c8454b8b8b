/* The list that --keypoints writes. */
#pragma once

#include "scene/keypoints.h"

#include <jansson.h>

/* NULL if memory runs out. */
json_t *mk_keypoints_to_json(const MkPosedScene *scene, const MkFrame *frame);
