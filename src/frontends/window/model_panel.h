/* Lays out the parts of the panel that only a puppet with a model has. */
#pragma once

#include "frontends/window/viewer.h"

/* Lays out the choice of an axis, and the lists of morphs and joints. */
void mk_panel_lay_out_model(MkViewer *viewer);

/* Lays out the key of a model's joint, and a slider for each of its turns. */
void mk_panel_lay_out_turns(MkViewer *viewer, uint32_t joint);
