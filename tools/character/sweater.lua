-- The sweater. Its body and sleeves are one coarse cage, which subdivision smooths.

local Surface = require "surface"
local atlas = require "atlas"
local curves = require "curves"
local paint = require "paint"
local shapes = require "shapes"
local skeleton = require "skeleton"
local subdivide = require "subdivide"
local vector = require "vector"

local sin, cos, ease, shared = curves.sin, curves.cos, curves.ease, shapes.shared
local over, within, repeated = paint.over, paint.within, paint.repeated

--- Paints a knitted band of diamonds between zigzags, by the metres along it and across it.
local function band(color, along, across)
    local blur, period = 0.0018, 0.056
    across = math.abs(across)
    color = over(color, paint.cream, within(across - repeated(along, period / 2) * 0.8, 0.03, blur))
    local diamond = repeated(along, period) + across
    color = over(color, paint.red, within(diamond - 0.0135, 0.007, blur))
    color = over(color, paint.teal, within(repeated(along + period / 2, period)
        + math.abs(across - 0.017), 0.008, blur))
    return over(color, paint.teal, within(across - 0.053, 0.003, blur))
end

local body_chart = atlas.chart(192, 176, function(point, u)
    if point.y < 0.782 then
        return paint.ribbed(paint.shade(paint.mustard, 0.06), u * 26, 0.18)
    end
    local around = math.atan(point.x, point.z * 1.25) / math.pi
    local color = band(paint.mustard, around * 0.056 * 8, point.y - 0.945)
    return paint.shade(color, 0.25 * ease(1.11, 1.17, point.y) * ease(0.14, 0.08, point.x)
        + 0.14 * ease(0.81, 0.78, point.y))
end)

local sleeve_chart = atlas.chart(128, 176, function(point, u)
    local along = (point - skeleton.on_arm(0)):dot(skeleton.along_arm)
    if along > 0.362 then
        return paint.ribbed(paint.cream, u * 16, 0.18)
    end
    local color = over(paint.mustard, paint.teal, within(along - 0.318, 0.004, 0.0018))
    color = over(color, paint.cream, within(along - 0.298, 0.009, 0.0018))
    color = over(color, paint.red, within(along - 0.278, 0.004, 0.0018))
    local patch = paint.hypot((along - skeleton.upper_arm) * 0.72, (u - 0.25) * 0.3)
    color = over(color, paint.leather, within(patch, 0.03, 0.0015))
    return paint.shade(color, 0.14 * ease(0.335, 0.362, along))
end)

local collar_chart = atlas.chart(64, 16, function(_, u)
    return paint.ribbed(paint.cream, u * 11, 0.18)
end)

-- Each ring of the body is a height, a half width, a front, a back and weights.
local hem = { pelvis = 0.85, left_hip = 0.15 }
local body = {
    { 0.75, 0.13, 0.09, 0.095, hem },
    { 0.728, 0.168, 0.119, 0.127, hem },
    { 0.776, 0.163, 0.117, 0.123, { pelvis = 1 } },
    { 0.792, 0.176, 0.132, 0.134, shared("pelvis", "waist", 0.25) },
    { 0.88, 0.15, 0.12, 0.11, shared("waist", "chest", 0.1) },
    { 0.995, 0.145, 0.128, 0.112, shared("waist", "chest", 0.85) },
    { 1.075, 0.15, 0.12, 0.11, { chest = 1 } },
    { 1.15, 0.15, 0.08, 0.088, { chest = 1 } },
    { 1.185, 0.05, 0.045, 0.055, { chest = 1 } },
}
local rows = shapes.rings(body, 6, function(ring, u)
    local depth = curves.power(cos(u / 2), 0.9)
    local point = vector(ring[2] * curves.power(sin(u / 2), 0.9), ring[1],
        depth * (depth > 0 and ring[3] or ring[4]))
    return shapes.weighted(point, ring[5])
end)

-- The armhole goes round a missing point, from the armpit up the back and down the front. Each
-- entry is a row, a column, and the share of its weight that goes to the arm.
rows[7][4] = false
local armhole = {}
for i, place in ipairs { { 6, 4, 0.15 }, { 6, 5, 0.05 }, { 7, 5, 0.2 }, { 8, 5, 0.2 },
    { 8, 4, 0.35 }, { 8, 3, 0.2 }, { 7, 3, 0.2 }, { 6, 3, 0.05 }, { 6, 4, 0.15 } } do
    local collarbone = place[1] == 6 and 0.1 or 0.55
    armhole[i] = shapes.weighted(rows[place[1]][place[2]], {
        left_shoulder = place[3], left_collarbone = collarbone, chest = 1 - place[3] - collarbone,
    })
end
rows[8][4].y = 1.168

-- Each ring of a sleeve is a distance down the arm, a radius and weights.
local sleeve = shapes.rings({
    { 0.08, 0.062, { left_shoulder = 1 } },
    { 0.18, 0.056, { left_shoulder = 1 } },
    { 0.215, 0.058, shared("left_shoulder", "left_elbow", 0.5) },
    { 0.255, 0.058, { left_elbow = 1 } },
    { 0.355, 0.061, { left_elbow = 1 } },
    { 0.364, 0.039, { left_elbow = 1 } },
    { 0.412, 0.041, shared("left_elbow", "left_wrist", 0.25) },
    { 0.402, 0.02, shared("left_elbow", "left_wrist", 0.25) },
}, 8, function(ring, u)
    -- The first ring leans, because the way over the shoulder is longer than the way under it.
    local along = ring[1] + (ring[1] < 0.1 and 0.025 * cos(u) or 0)
    return shapes.weighted(skeleton.on_arm(along, -ring[2] * cos(u), -ring[2] * sin(u)), ring[3])
end)
table.insert(sleeve, 1, armhole)

-- Each ring of the collar is a height and a radius.
local collar = shapes.rings({
    { 1.16, 0.076 }, { 1.192, 0.066 }, { 1.198, 0.058 }, { 1.18, 0.046 },
}, 6, function(ring, u)
    return vector(ring[2] * sin(u / 2), ring[1] - 0.006 * cos(u / 2), ring[2] * cos(u / 2))
end)

return {
    name = "sweater",
    subdivide(Surface.new():grid(body_chart, rows):grid(sleeve_chart, sleeve):mirror()),
    Surface.new { chest = 1 }:grid(collar_chart, collar):mirror(),
}
