-- Jeans with rolled cuffs. The seat and the legs are one coarse cage, which subdivision smooths.

local Surface = require "surface"
local atlas = require "atlas"
local curves = require "curves"
local paint = require "paint"
local shapes = require "shapes"
local subdivide = require "subdivide"
local vector = require "vector"

local sin, cos, ease, shared = curves.sin, curves.cos, curves.ease, shapes.shared
local over, within, stitches = paint.over, paint.within, paint.stitches

local denim_chart = atlas.chart(160, 224, function(point, u)
    local x, y = point.x, point.y
    if y < 0.292 then
        return paint.shade(paint.denim_light, 0.2 * within(u - 0.375, 0.006, 0.006))
    end
    local color = over(paint.denim, paint.denim_light,
        0.22 * ease(0.02, 0.09, point.z) * ease(0.22, 0, math.abs(y - 0.47)))
    local seam = (u - 0.375) * 0.42
    color = paint.shade(color, 0.3 * within(seam, 0.002, 0.002))
    local thread = stitches(seam + 0.007, y)
    if point.z > 0 then
        local pocket = paint.hypot(x - 0.155, y - 0.74) - 0.075
        color = paint.shade(color, 0.35 * within(pocket, 0.002, 0.002))
        thread = math.max(thread, stitches(pocket - 0.008, x - y))
    else
        local pocket = paint.box(x - 0.075, y - 0.675, 0.04, 0.042, 0.018)
        color = paint.shade(color, 0.3 * within(pocket, 0.002, 0.002))
        thread = math.max(thread, stitches(pocket + 0.007, x + y))
    end
    color = over(color, paint.brass, 0.7 * thread)
    return paint.shade(color, 0.35 * ease(0.69, 0.745, y) + 0.3 * ease(0.315, 0.29, y))
end)

-- Each ring of a leg is a height, a radius and weights. It starts on the inside, at the front.
local shin = { left_knee = 1 }
local rows = shapes.rings({
    { 0.25, 0.03, shin },
    { 0.236, 0.072, shin },
    { 0.292, 0.077, shin },
    { 0.294, 0.063, shin },
    { 0.36, 0.067, shared("left_knee", "left_hip", 0.04) },
    { 0.415, 0.069, shared("left_knee", "left_hip", 0.5) },
    { 0.475, 0.073, shared("left_knee", "left_hip", 0.96) },
    { 0.595, 0.083, shared("left_hip", "pelvis", 0.06) },
}, 8, function(ring, u)
    local centre = vector(0.082 + (0.72 - ring[1]) * 0.04, ring[1], 0.004)
    return shapes.weighted(centre + vector(sin(u - 0.125), 0, cos(u - 0.125) * 1.06) * ring[2],
        ring[3])
end)

-- Each half ring of the seat is a height, a half width, a front, a back, and the thigh's share.
local seat = shapes.rings({
    { 0.675, 0.172, 0.098, 0.122, 0.6 },
    { 0.745, 0.15, 0.1, 0.112, 0.15 },
    { 0.81, 0.13, 0.09, 0.09, 0 },
}, 6, function(ring, u)
    local depth = curves.power(cos(u / 2), 0.75)
    local point = vector(ring[2] * sin(u / 2), ring[1], depth * (depth > 0 and ring[3] or ring[4]))
    -- The middle line belongs to both legs, so it follows neither.
    return shapes.weighted(point, shared("pelvis", "left_hip", ring[5] * ease(0, 0.07, point.x)))
end)

-- The crotch closes the lowest half ring, which makes it the top ring of the leg.
seat[1][8], seat[1][9] = shapes.weighted(vector(0, 0.625, 0), { pelvis = 1 }), seat[1][1]
table.move(seat, 1, #seat, #rows + 1, rows)

return { name = "trousers", subdivide(Surface.new():grid(denim_chart, rows):mirror()) }
