/* The state of an interaction, as --state writes it. */
#pragma once

#include "session/session.h"

#include <jansson.h>

/* A pose document with an "interaction" beside the pose. */
json_t *mk_session_to_json(const MkSession *session);
