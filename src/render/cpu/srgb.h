/* Converts between the levels that a display shows and linear light, and packs those levels into
 * bytes. */
#pragma once

#include "base/simd_maths.h"

/* Each of these two is a minimax polynomial for sRGB's curve from 0 to 1. They are within a
 * twentieth of a level of 255. */

INLINE Floats from_srgb(Floats level) {
    const Floats x = least(level, floats(1));
    const Floats square = x * x;
    return choose(
        level < 0.04045F, level * (1 / 12.92F),
        (0.00091686F + x * 0.03274678F) +
            square * ((0.51937711F + x * 0.66717447F) + square * (x * 0.08728980F - 0.30739458F)));
}

INLINE Floats to_srgb(Floats light) {
    const Floats square = saturated(light);
    const Floats x = square_root(square);
    return choose(
        light >= 0.0031308F,
        (square * (3.89911183F + square * 3.41940690F) + 1.57530633F) * x -
            (square * (1.89970379F + square * (5.00416248F + square * 0.94787375F)) + 0.04223384F),
        12.92F * light);
}

INLINE Triple color_from_srgb(Triple color) {
    return (Triple){from_srgb(color.x), from_srgb(color.y), from_srgb(color.z)};
}

INLINE Triple color_to_srgb(Triple color) {
    return (Triple){to_srgb(color.x), to_srgb(color.y), to_srgb(color.z)};
}

INLINE Words to_byte(Floats level) {
    return (Words)rounded(saturated(level) * 255);
}

INLINE Words pack(Triple color, Words alpha) {
    return to_byte(color.x) | to_byte(color.y) << 8 | to_byte(color.z) << 16 | alpha << 24;
}
