/* Describes a session in JSON, as --state writes it. */
#pragma once

#include "session/session.h"

#include <jansson.h>

/* Returns a pose document with an added "interaction" object. The caller releases it. */
json_t *mk_session_to_json(const MkSession *session);
