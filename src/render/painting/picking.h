/* Asks the false-colour pass what is where. Each takes the frame that the user sees. */
#pragma once

#include "render/painting/painter.h"

/* The same view as part numbers: solid, and never antialiased. */
MkFrame mk_frame_of_ids(const MkFrame *seen);

/* Draws that one pixel. `id` is 0 for the background. */
bool mk_pick(MkPainter *painter, const MkFrame *seen, int x, int y, uint32_t *id, MkDiag *diag);

/* Finds the pixel that lies deepest within what shows of a part, so that a click there does not
 * hang on a driver's edge rules. Leaves `pixel` empty if none shows. */
bool mk_find_visible_pixel(MkPainter *painter, const MkFrame *seen, size_t part, MkRect *pixel,
                           MkDiag *diag);

/* How many pixels of each item show. For the caller to free. */
size_t *mk_measure_parts(MkPainter *painter, const MkFrame *seen, MkDiag *diag);
