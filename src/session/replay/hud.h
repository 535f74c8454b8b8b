/* Draws the status text and the pointer over a replay's pictures. The text takes the place of the
 * window's panel. */
#pragma once

#include "session/session.h"

void mk_hud_write_status(const MkSession *session, MkTextPanel *status);

/* Draws the pointer, for a log that is being watched. The image may differ in size from the
 * window. */
void mk_hud_draw_pointer(const MkSession *session, MkImage *image);
