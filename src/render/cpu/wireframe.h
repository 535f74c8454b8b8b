/* Draws the sides of triangles as OpenGL's lines. */
#pragma once

#include "render/cpu/clipping.h"
#include "render/cpu/spans.h"

/* A line is a parallelogram, whose ends run across the axis along which it is longer. */
static void draw_line(Raster *raster, ScreenVertex from, ScreenVertex to, int32_t id) {
    const int32_t half = raster->canvas->style->aa * SUBSAMPLES / 2;
    const bool is_steep = abs(to.y - from.y) > abs(to.x - from.x);
    ScreenVertex corners[] = {from, to, to, from};
    for (int i = 0; i < 4; i++)
        *(is_steep ? &corners[i].x : &corners[i].y) += i < 2 ? -half : half;
    fill_triangle(raster, corners[0], corners[1], corners[2], id);
    fill_triangle(raster, corners[0], corners[2], corners[3], id);
}

/* The sides' ids count on from `first_id`. */
static void draw_sides(Raster *raster, const Polygon *polygon, int32_t first_id) {
    const ClipCorner *corners = polygon->corners;
    int64_t size = 0;
    for (int i = 2; i < polygon->count; i++)
        size += doubled_area(corners[0].screen, corners[i - 1].screen, corners[i].screen);
    for (int i = 0; i < polygon->count && !culls(raster->call, size < 0); i++)
        if (corners[i].side >= 0)
            draw_line(raster, corners[i].screen, corners[(i + 1) % polygon->count].screen,
                      first_id + corners[i].side);
}
