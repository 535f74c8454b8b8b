/* The status text that stands for the panel in a replay's pictures. */
#pragma once

#include "interact/session.h"

void mk_hud_draw(const MkSession *session, MkImage *image);
