-- A scarf, wound round the neck, with one end hanging in front.

local Surface = require "surface"
local atlas = require "atlas"
local curves = require "curves"
local paint = require "paint"
local shapes = require "shapes"
local vector = require "vector"

local sin, cos, ease, spline = curves.sin, curves.cos, curves.ease, curves.spline

local loop_chart = atlas.chart(64, 64, function(_, u, v)
    return paint.ribbed(paint.red, 4 * u + 2 * v, 0.2)
end)

local end_chart = atlas.chart(48, 64, function(_, u, v)
    local stripes = paint.within(math.abs(v - 0.74) - 0.055, 0.028, 0.012)
    local color = paint.ribbed(paint.over(paint.red, paint.cream, stripes), u * 10,
        0.08 + 0.35 * ease(0.86, 0.9, v))
    return paint.shade(color, 0.3 * ease(0.35, 0.1, v))
end)

local ring = shapes.tube(function(v)
    return vector(-0.078 * sin(v), 1.186 + 0.018 * cos(v), 0.004 - 0.08 * cos(v))
end, function(v)
    return 0.038, 0.038 - 0.004 * cos(v), vector(0, 1, 0)
end)

local path = { vector(0.03, 1.17, 0.085), vector(0.04, 1.115, 0.119), vector(0.047, 1.05, 0.135),
    vector(0.052, 0.985, 0.14) }
local hanging = shapes.tube(function(v)
    return spline(path, math.min(v * 1.12, 0.95 + v * 0.05))
end, function(v)
    return spline({ 0.026, 0.034, 0.04, 0.042 }, v), v < 1 and 0.011 or 0, vector(0.2, 0, 1)
end)

return {
    name = "scarf",
    Surface.new { chest = 0.7, neck = 0.3 }:sheet(loop_chart, 8, 16, ring),
    Surface.new():sheet(end_chart, 8, 7, function(u, v)
        local loose = ease(0.1, 0.6, v)
        return shapes.weighted(hanging(u, v), shapes.shared("chest", "scarf_end", loose))
    end),
}
