/* Formats short decimals without printf, which would take a sixth of a batch's time. */
#pragma once

#include "base/buffer.h"

/* Returns the decimal with the fewest significant digits, trying six first, that converts back to
 * the same float. */
double mk_shortest_decimal(float number);

/* Appends the number as "%.15g" would. Returns false, and appends nothing, if it has more than nine
 * significant digits or a nonzero magnitude outside [1e-4, 1e6). */
bool mk_add_short_decimal(MkBuffer *out, double number);
