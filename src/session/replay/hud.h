/* The status text that stands for the panel in a replay's pictures. */
#pragma once

#include "session/session.h"

void mk_hud_write_status(const MkSession *session, MkTextPanel *status);

/* For a log that is being watched. The image may have another size than the window. */
void mk_hud_draw_pointer(const MkSession *session, MkImage *image);
