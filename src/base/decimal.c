#include "base/decimal.h"

#include "base/elementary.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Between these magnitudes, a number's digits and its power of ten are both exact doubles, so their
 * quotient is exactly the number that strtod would read. */
static const double SMALLEST = 1e-4;
static const double LARGEST = 1e6;

static bool is_moderate(double number) {
    return fabs(number) >= SMALLEST && fabs(number) < LARGEST;
}

static const double POWERS_OF_TEN[] = {1,   1e1, 1e2, 1e3,  1e4,  1e5,  1e6,
                                       1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13};

/* Returns how many decimal places give a moderate number that many digits, six or more. */
static int places_for(double number, int digits) {
    int places = digits - 6;
#pragma GCC unroll 10
    for (size_t i = 0; i < 10; i++)
        places += fabs(number) * POWERS_OF_TEN[i] < 1e5;
    return places;
}

double mk_shortest_decimal(float number) {
    if (number == 0)
        return 0;
    const int places = places_for(number, FLT_DIG);
    for (int digits = FLT_DIG;; digits++) {
        const double scale = POWERS_OF_TEN[places + digits - FLT_DIG];
        const double rounded = is_moderate(number)
                                   ? mk_nearest_integer(number * scale) / scale
                                   : strtod(mk_phrase("%.*g", digits, number).text, NULL);
        if ((float)rounded == number || digits == FLT_DECIMAL_DIG)
            return rounded;
    }
}

bool mk_add_short_decimal(MkBuffer *out, double number) {
    if (number != 0 && !is_moderate(number))
        return false;
    int places = number != 0 ? places_for(number, FLT_DECIMAL_DIG) : 0;
    const double scale = POWERS_OF_TEN[places];
    uint32_t digits = (uint32_t)mk_nearest_integer(fabs(number) * scale);
    if ((double)digits / scale != fabs(number))
        return false;

    char text[24];
    char *const end = text + sizeof text;
    char *start = end;
    for (; places > 0; places--, digits /= 10)
        if (start != end || digits % 10 != 0)
            *--start = (char)('0' + digits % 10);
    if (start != end)
        *--start = '.';
    do
        *--start = (char)('0' + digits % 10);
    while ((digits /= 10) > 0);
    if (signbit(number))
        *--start = '-';
    mk_buffer_add(out, start, (size_t)(end - start));
    return true;
}
