/* The course's panel, and what we add to it. */
#pragma once

#include "frontends/window/viewer.h"

/* Call within a frame of the UI. Whatever is chosen goes to the viewer as a menu or key event. */
void mk_panel_lay_out(MkViewer *viewer);
