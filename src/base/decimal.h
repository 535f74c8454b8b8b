/* Short decimals, without the cost of printf, which would be a sixth of a batch's time. */
#pragma once

#include "base/buffer.h"

/* The number with the fewest digits, from six, that gives the same float back. */
double mk_shortest_decimal(float number);

/* Appends it as "%.15g" would, or returns false if it is not a short decimal of moderate size. */
bool mk_add_short_decimal(MkBuffer *out, double number);
