-- A knitted hat with a turned-up brim and a pompom, worn on the back of the head.

local Rotation = require "rotation"
local Surface = require "surface"
local atlas = require "atlas"
local curves = require "curves"
local paint = require "paint"
local shapes = require "shapes"
local skull = require "skull"
local vector = require "vector"

local sin, cos = curves.sin, curves.cos
local tilt, centre = Rotation.euler(-27, 0, 0), skull.centre + vector(0, 0.018, -0.005)

local wool_chart = atlas.chart(144, 80, function(point, u)
    local height = tilt:inverse():apply(point - centre).y
    if height < 0.101 then
        return paint.ribbed(paint.teal * 1.08, u * 24, 0.2)
    end
    local color = paint.over(paint.teal, paint.cream, paint.within(height - 0.148, 0.008, 0.002))
    color = paint.shade(color, 0.35 * curves.ease(0.122, 0.1, height))
    return paint.ribbed(color, u * 12, 0.07 + 0.15 * curves.ease(0.18, 0.225, height))
end)

local pompom_chart = atlas.chart(48, 32, function(_, u, v)
    local tufts = 0.05 + 0.05 * sin(u * 9) * sin(v * 4)
    return paint.shade(paint.cream, tufts + 0.2 * curves.ease(0.5, 0, v))
end)

-- Each ring is a radius and a height.
local profile = { { 0.17, 0.045 }, { 0.206, 0.036 }, { 0.216, 0.052 }, { 0.208, 0.09 },
    { 0.196, 0.103 }, { 0.187, 0.104 }, { 0.17, 0.142 }, { 0.138, 0.18 }, { 0.09, 0.21 },
    { 0.04, 0.224 }, { 0, 0.226 } }

local crown = shapes.rings(profile, 15, function(ring, u)
    return centre + tilt:apply(vector(ring[1] * sin(u / 2), ring[2], ring[1] * cos(u / 2)))
end)

local function pompom(u, v)
    local radius = 0.05 * (1 + 0.04 * cos(6 * u) * cos(4 * v) * sin(v / 2))
    local ball = shapes.ball(vector(0, 0.252, 0), vector(radius, radius, radius))
    return centre + tilt:apply(ball(u, v))
end

return {
    name = "hat",
    Surface.new { head = 1 }:grid(wool_chart, crown):mirror(),
    Surface.new { pompom = 1 }:sheet(pompom_chart, 12, 8, pompom),
}
