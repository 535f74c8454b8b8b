-- A canvas backpack, with a rolled blanket under it and straps that follow the sweater.

local Surface = require "surface"
local atlas = require "atlas"
local curves = require "curves"
local paint = require "paint"
local shapes = require "shapes"
local sweater = require "sweater"
local vector = require "vector"

local sin, cos, ease = curves.sin, curves.cos, curves.ease
local over, within = paint.over, paint.within

local bag_chart = atlas.chart(112, 128, function(point)
    local x, y = math.abs(point.x), point.y
    local flap = paint.box(x, y - 1.12, 0.112, 0.115, 0.045)
    local color = paint.shade(paint.canvas, 0.4 * ease(0.018, 0, flap) + 0.2 * ease(0.92, 0.86, y))
    color = over(color, paint.canvas * 1.15, ease(0.001, -0.001, flap))
    color = over(color, paint.leather_dark, within(flap, 0.003, 0.0015))
    color = over(color, paint.cream, 0.7 * paint.stitches(flap + 0.011, x + y + point.z))
    color = over(color, paint.leather, within(x - 0.062, 0.011, 0.0015))
    if point.z < -0.195 then
        local buckle = paint.box(x - 0.062, y - 0.985, 0.013, 0.012, 0.004)
        color = over(color, paint.brass, within(buckle, 0.003, 0.0015))
        -- The badge shows a mountain.
        local badge = over(paint.cream, paint.teal, ease(0.002, -0.002, y - 1.088 + x * 1.3))
        color = over(color, badge, within(paint.hypot(x, y - 1.072), 0.026, 0.0015))
        color = over(color, paint.red, within(paint.hypot(x, y - 1.072) - 0.028, 0.003, 0.0015))
    end
    return color
end)

local roll_centre = vector(0, 0.825, -0.184)
local roll_chart = atlas.chart(96, 80, function(point)
    local at = point - roll_centre
    local radius = paint.hypot(at.y, at.z)
    if at.x > 0.162 then
        local spiral = radius - 0.018 * math.atan(at.y, at.z) / (2 * math.pi)
        return paint.shade(paint.red, 0.5 * within(paint.repeated(spiral, 0.018), 0.002, 0.002))
    end
    local color = over(paint.red, paint.cream, within(at.x - 0.125, 0.009, 0.002))
    return over(color, paint.leather, within(at.x - 0.062, 0.011, 0.002))
end)

local strap_chart = atlas.chart(32, 96, function(point, u)
    local color = paint.shade(paint.leather, 0.3 * ease(0.1, 0.25, math.abs(u - 0.5)))
    return over(color, paint.brass, point.z > 0 and within(point.y - 1.04, 0.008, 0.003) or 0)
end)

local ball = shapes.ball(vector(0, 1.005, -0.17), vector(0.13, 0.142, 0.076), 0.5)
local function bag(u, v)
    local point = ball(0.5 + u / 2, v)
    point.x = point.x * (1 - 0.5 * (point.y - 1.005))
    return point
end

-- Each ring of the blanket is a distance from the middle, and a radius.
local roll = shapes.rings({ { 0, 0.056 }, { 0.062, 0.051 }, { 0.11, 0.057 }, { 0.155, 0.057 },
    { 0.166, 0.048 }, { 0.17, 0 } }, 12, function(ring, u)
    return roll_centre + vector(ring[1], ring[2] * cos(u), ring[2] * sin(u))
end)

--- Returns the rows of a strap. It is laid where rays from inside the chest leave the sweater.
local function strap()
    local inside = vector(0.02, 1.02, 0)
    local towards = { vector(0.06, 0.09, -0.11), vector(0.085, 0.15, -0.03),
        vector(0.085, 0.12, 0.06), vector(0.082, 0.04, 0.1), vector(0.09, -0.04, 0.09),
        vector(0.12, -0.1, 0.03), vector(0.12, -0.12, -0.05), vector(0.07, -0.12, -0.11) }
    local function under(v)
        return sweater[1]:exit(inside, curves.spline(towards, v))
    end
    local rows = {}
    for j = 0, 16 do
        local v = j / 16
        local centre, along = under(v), under(v + 0.02) - under(v - 0.02)
        local side = along:cross(centre - inside):unit()
        rows[j + 1] = {}
        for i, edge in ipairs { { -1, 0 }, { -0.75, 1 }, { 0.75, 1 }, { 1, 0 } } do
            local ray = centre + side * (0.017 * edge[1]) - inside
            local point = sweater[1]:exit(inside, ray)
            rows[j + 1][i] = shapes.weighted(point + ray:unit() * (0.009 * edge[2]), point.weights)
        end
    end
    return rows
end

return {
    name = "backpack",
    Surface.new { pack = 1 }:sheet(bag_chart, 8, 10, bag):grid(roll_chart, roll):mirror(),
    Surface.new():grid(strap_chart, strap()):mirror(),
}
