-- The hands. Fingers are drawn out of a palm's coarse cage, which subdivision then smooths.

local Surface = require "surface"
local atlas = require "atlas"
local curves = require "curves"
local paint = require "paint"
local shapes = require "shapes"
local skeleton = require "skeleton"
local subdivide = require "subdivide"

local on_hand, weighted, shared = skeleton.on_hand, shapes.weighted, shapes.shared

local palm_chart = atlas.chart(16, 32, function(_, _, v)
    return paint.shade(paint.skin, 0.2 * curves.ease(0.4, 0.1, v))
end)

local finger_chart = atlas.chart(16, 32, function(_, _, v)
    return paint.over(paint.skin, paint.blush, 0.35 * curves.ease(0.3, 1, v))
end)

-- Each ring of the palm is a distance from the wrist, a half width, a half thickness and weights.
-- Its first five points cross the back of the hand towards the thumb, and five more come back.
local palm = shapes.rings({
    { -0.02, 0.026, 0.024, shared("left_elbow", "left_wrist", 0.3) },
    { 0.018, 0.034, 0.023, { left_wrist = 1 } },
    { 0.056, 0.048, 0.022, { left_wrist = 1 } },
    { 0.092, 0.05, 0.016, shared("left_wrist", "left_fingers", 0.45) },
}, 10, function(ring, u)
    local i = math.floor(u * 10 + 0.5) % 10
    local across, side = i < 5 and i / 2 - 1 or (9 - i) / 2 - 1, i < 5 and 1 or -1
    return weighted(on_hand(ring[1] * (1 - 0.08 * across ^ 2),
        side * ring[3] * (1 - 0.25 * across ^ 2), across * ring[2]), ring[4])
end)

local cage = Surface.new():grid(palm_chart, palm)

--- Draws a square tube out of four points, through sections of the form {centre, radius, weights}.
--- The first two points are on the side that `top` points to.
local function finger(base, top, sections)
    local last = sections[#sections]
    local side = (last[1] - sections[1][1]):unit():cross(top)
    local rows = shapes.rings(sections, 4, function(section, u)
        local offset = top * curves.cos(u - 0.125) + side * curves.sin(u - 0.125)
        return weighted(section[1] + offset * section[2], section[3])
    end)
    table.insert(rows, 1, { base[1], base[2], base[3], base[4], base[1] })
    local tip = rows[#rows]
    cage:grid(finger_chart, rows)
    cage:face(finger_chart, { { tip[1], 0, 1 }, { tip[2], 0.25, 1 }, { tip[3], 0.5, 1 },
        { tip[4], 0.75, 1 } })
end

local knuckles = palm[#palm]
for i, length in ipairs { 0.054, 0.067, 0.072, 0.066 } do
    local across = i - 2.5
    finger({ knuckles[i], knuckles[i + 1], knuckles[10 - i], knuckles[11 - i] },
        skeleton.above_arm, {
            { on_hand(0.09 + length * 0.45, -0.002, across * 0.0275), 0.0185,
                shared("left_fingers", "left_fingertips", 0.45) },
            { on_hand(0.09 + length, -0.008, across * 0.031), 0.018, { left_fingertips = 1 } },
        })
end

-- The thumb takes the place of the fifth face in the palm's second row.
table.remove(cage.faces, 15)
finger({ palm[3][5], palm[2][5], palm[2][6], palm[3][6] }, skeleton.above_arm, {
    { on_hand(0.052, -0.01, 0.066), 0.021, shared("left_wrist", "left_thumb", 0.85) },
    { on_hand(0.082, -0.018, 0.088), 0.019, { left_thumb = 1 } },
})

return { name = "hands", roughness = 0.6, subdivide(cage:mirror()) }
