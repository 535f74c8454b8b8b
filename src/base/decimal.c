#include "base/decimal.h"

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

/* Returns the power of ten that puts `digits` digits, six or more, before the decimal point. */
static double scale_for(double number, int digits) {
    double scale = 1;
    while (fabs(number) * scale < 1e5)
        scale *= 10;
    for (; digits > 6; digits--)
        scale *= 10;
    return scale;
}

static double round_to(float number, int digits) {
    if (!is_moderate(number))
        return number == 0 ? 0 : strtod(mk_phrase("%.*g", digits, number).text, NULL);
    const double scale = scale_for(number, digits);
    return nearbyint(number * scale) / scale;
}

double mk_shortest_decimal(float number) {
    for (int digits = FLT_DIG;; digits++) {
        const double rounded = round_to(number, digits);
        if ((float)rounded == number || digits == FLT_DECIMAL_DIG)
            return rounded;
    }
}

bool mk_add_short_decimal(MkBuffer *out, double number) {
    if (number != 0 && !is_moderate(number))
        return false;
    const double scale = number != 0 ? scale_for(number, FLT_DECIMAL_DIG) : 1;
    uint64_t digits = (uint64_t)nearbyint(fabs(number) * scale);
    if ((double)digits / scale != fabs(number))
        return false;

    char text[24];
    char *const end = text + sizeof text;
    char *start = end;
    for (uint64_t place = (uint64_t)scale; place > 1; place /= 10, digits /= 10)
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
