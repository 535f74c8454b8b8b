-- The head: its skin, nose and ears, and the eyes, brows and mouth, which are thin strips that lie
-- on the skin. A morph target is the same head, built with another expression.

local Surface = require "surface"
local atlas = require "atlas"
local curves = require "curves"
local paint = require "paint"
local Rotation = require "rotation"
local shapes = require "shapes"
local skull = require "skull"
local vector = require "vector"

local sin, cos, ease, mix = curves.sin, curves.cos, curves.ease, curves.mix
local over, within, hypot = paint.over, paint.within, paint.hypot

-- Lengths are in metres. The lids' heights are shares of the open eye's, and `*_tilt` raises the
-- end that is nearer to the nose.
local neutral = {
    eye_size = 1, upper_lid = 0.9, lower_lid = -0.92, lid_tilt = 0,
    brow_height = 0.036, brow_arch = 0.008, brow_tilt = 0.002,
    mouth_width = 0.031, mouth_corners = 0.01, upper_lip = 0.0012, lower_lip = 0.0036,
    mouth_roundness = 0.6, teeth = 0, tongue = 0, cheeks = 0, jaw = 0,
}
local expressions = {
    { name = "smile", lower_lid = -0.6, brow_height = 0.043, brow_arch = 0.01, cheeks = 0.005,
        mouth_width = 0.044, mouth_corners = 0.015, upper_lip = 0.007, lower_lip = 0.025,
        mouth_roundness = 0.8, teeth = 0.27, tongue = 0.4, jaw = 0.004 },
    { name = "blink", upper_lid = -0.56, lower_lid = -0.57, brow_height = 0.031 },
    { name = "surprise", eye_size = 1.1, upper_lid = 1, lower_lid = -1,
        brow_height = 0.051, brow_arch = 0.013, brow_tilt = 0.005,
        mouth_width = 0.018, mouth_corners = -0.006, upper_lip = 0.014, lower_lip = 0.027,
        mouth_roundness = 1, tongue = 0.3, jaw = 0.012 },
    { name = "frown", upper_lid = 0.62, lower_lid = -0.85, lid_tilt = -0.5, brow_height = 0.02,
        brow_arch = 0.001, brow_tilt = -0.013, mouth_width = 0.026, mouth_corners = -0.012 },
}

local eye = { x = 0.07, y = -0.028, width = 0.034, height = 0.035 }
local mouth_y = -0.112

local freckles = {
    { 0.052, -0.079 }, { 0.069, -0.084 }, { 0.085, -0.078 }, { 0.061, -0.093 }, { 0.082, -0.094 },
}
local skin_chart = atlas.chart(160, 176, function(point)
    local at = point - skull.centre
    local color = paint.skin
    if at.z > 0 then
        color = over(color, paint.blush,
            0.6 * ease(0.045, 0, hypot((math.abs(at.x) - 0.094) * 0.85, (at.y + 0.084) * 1.3)))
        color = paint.shade(color, 0.05 * ease(0.06, 0.02, hypot(at.x - eye.x, at.y + 0.015)))
        for _, freckle in ipairs(freckles) do
            color = over(color, paint.freckle,
                0.7 * within(hypot(at.x - freckle[1], at.y - freckle[2]), 0.0022, 0.0016))
        end
    end
    return paint.shade(color, 0.18 * ease(0.04, 0.11, at.y) + 0.1 * ease(-0.15, -0.19, at.y))
end)

local nose_chart = atlas.chart(32, 32, function(point)
    return over(paint.skin, paint.blush, 0.55 * ease(0.16, 0.185, point.z))
end)

local ear_chart = atlas.chart(32, 32, function(_, _, v)
    local color = over(paint.skin, paint.blush, 0.7 * ease(0.45, 0.9, v))
    return paint.shade(color, 0.15 * ease(0.7, 0.9, v))
end)

local neck_chart = atlas.plain(paint.shade(paint.skin, 0.16))

--- The eyes have a chart each, because their highlights are on the same side.
local function eye_chart(side)
    return atlas.chart(80, 80, function(point)
        local x, y = point.x - side * (eye.x - 0.004), point.y - skull.centre.y - eye.y - 0.003
        local radius, blur = hypot(x, y * 0.84), 0.0008
        local iris = mix(paint.iris, paint.iris_light, ease(0.006, -0.026, y))
        iris = over(iris, paint.ink, 0.75 * ease(0.021, 0.0265, radius))
        iris = over(iris, paint.ink, within(radius, 0.0152, blur))
        local color = over(paint.white, iris, within(radius, 0.0265, blur))
        color = paint.shade(color, 0.25 * ease(0.01, 0.034, y))
        color = over(color, paint.white, within(hypot(x + 0.009, y - 0.012), 0.0068, blur))
        return over(color, paint.white, 0.8 * within(hypot(x - 0.01, y + 0.012), 0.003, blur))
    end)
end

local eye_charts = { [1] = eye_chart(1), [-1] = eye_chart(-1) }
local lash_chart, brow_chart = atlas.plain(paint.ink), atlas.plain(paint.hair_dark)
local mouth_chart, teeth_chart = atlas.plain(paint.mouth), atlas.plain(paint.white)
local tongue_chart = atlas.plain(paint.tongue)

-- The features. Each takes an expression and (u, v), and returns x and y on the left of the face,
-- and a height above the skin.

--- Returns x, and the heights of the lower lid, the upper lid and the open eye, at u.
local function lids(face, u)
    local across, open = -cos(u / 2), sin(u / 2) * eye.height * face.eye_size
    local corners = eye.y + 0.002 * across - 0.004 * across * across
    local upper = math.min(face.upper_lid - face.lid_tilt * across, 1)
    return eye.x + across * eye.width * face.eye_size, corners + open * face.lower_lid,
        corners + open * upper, corners, open
end

--- The rows gather at a closing lid, so that the lid covers the iris and does not squash it.
local function eyeball(face, u, v)
    local x, lower, upper, middle, open = lids(face, u)
    return x, curves.clamp(middle + open * (2 * v - 1), lower, upper), 0.0012
end

local function lashes(face, u, v)
    local x, _, upper = lids(face, u)
    local thickness = curves.spline({ 0.001, 0.0048, 0.007, 0.0088, 0.0095, 0.003 }, u)
    local outwards = -cos(u / 2) * math.max(face.upper_lid, 0.3) + 0.6 * ease(0.6, 0.9, u)
    local upwards = 0.4 + 0.6 * sin(u / 2)
    return x + outwards * thickness * (v - 0.15), upper + upwards * thickness * (v - 0.15), 0.0022
end

local function brow(face, u, v)
    local along = 0.5 - 0.5 * cos(u / 2)
    local thickness = sin(u / 2) ^ 0.6 * mix(0.0125, 0.006, along)
    return mix(0.04, 0.104, along), face.brow_height + face.brow_arch * sin(along / 2)
        + face.brow_tilt * (1 - 2 * along) + thickness * (v - 0.5), 0.002
end

local function mouth(face, u, v)
    local across, open = sin(u / 4), curves.power(cos(u / 4), face.mouth_roundness)
    return across * face.mouth_width, mouth_y + face.mouth_corners * across * across
        + open * mix(-face.lower_lip, face.upper_lip, v), 0.0012
end

--- The teeth and the tongue are slivers under the mouth's line until it opens.
local function teeth(face, u, v)
    local depth = 0.02 + face.teeth * curves.power(cos(u / 4), 0.3)
    local x, y = mouth(face, u * 0.62, 0.95 - depth * (1 - v))
    return x, y, face.teeth > 0 and 0.0026 or 0.0008
end

local function tongue(face, u, v)
    local height = 0.02 + face.tongue * curves.power(1 - u * u, 0.6)
    local x, y = mouth(face, u * 0.48, 0.07 + height * v)
    return x, y, face.tongue > 0 and 0.0026 or 0.0008
end

--- Moves a point with the cheeks and the jaw.
local function flexed(point, face)
    local at = point - skull.centre
    local front = ease(0, 0.08, at.z)
    local cheek = front * ease(0.07, 0, hypot(math.abs(at.x) - 0.1, at.y + 0.09)) * face.cheeks
    local jaw = front * ease(-0.08, -0.16, at.y) * face.jaw
    return point + vector(cheek * at.x * 7, cheek * 0.6 - jaw, cheek * 0.5)
end

--- Turns a function of (expression, u, v) into one of (u, v), whose points have morphs.
local function expressive(point_at)
    return function(u, v)
        local point, normal = point_at(neutral, u, v)
        point.normal, point.morphs = normal, {}
        for _, expression in ipairs(expressions) do
            point.morphs[expression.name] = flexed(point_at(expression, u, v), expression)
        end
        return point
    end
end

local function on_face(feature, side)
    return expressive(function(face, u, v)
        local x, y, lift = feature(face, side == -1 and 1 - u or u, v)
        return skull.front(x * (side or 1), y, lift)
    end)
end

--- The grid is finer at the face than at the back, which the hair covers.
local function skin(_, u, v)
    return skull.at(180 * u * (0.6 + 0.4 * u * u), curves.spline({ -90, -52, -26, 8, 90 }, v), 0)
end

--- The rows go from the back of the ear, over its rim, into its hollow.
local function ear()
    local turn, centre = Rotation.euler(-8, 38, -10), skull.at(88, -15, 0.01)
    local profile = { { 0.5, -0.022 }, { 0.92, -0.01 }, { 1, 0.001 }, { 0.86, 0.009 },
        { 0.62, 0.006 }, { 0.42, -0.002 }, { 0, -0.004 } }
    return shapes.rings(profile, 12, function(ring, u)
        return centre + turn:apply(vector(0.029 * ring[1] * cos(u), 0.037 * ring[1] * sin(u),
            ring[2]))
    end)
end

local function neck(u, v)
    return shapes.weighted(vector(0.052 * sin(u / 2), mix(1.14, 1.27, v), 0.052 * cos(u / 2)),
        v < 0.5 and shapes.shared("chest", "neck", 2 * v) or shapes.shared("neck", "head", v))
end

local head = { name = "face", roughness = 0.6, targets = {} }
for i, expression in ipairs(expressions) do
    setmetatable(expression, { __index = neutral })
    head.targets[i] = expression.name
end

local function piece()
    table.insert(head, Surface.new { head = 1 })
    return head[#head]
end

piece():sheet(skin_chart, 14, 20, expressive(skin)):mirror()
piece():grid(ear_chart, ear()):sheet(neck_chart, 5, 2, neck):mirror()
piece():sheet(nose_chart, 10, 7,
    shapes.ball(skull.front(0, -0.071, -0.002), vector(0.018, 0.0145, 0.018)))
for side = -1, 1, 2 do
    piece():sheet(eye_charts[side], 12, 5, on_face(eyeball, side))
end
piece():sheet(lash_chart, 12, 1, on_face(lashes)):sheet(brow_chart, 8, 1, on_face(brow)):mirror()
piece():sheet(mouth_chart, 7, 3, on_face(mouth)):sheet(teeth_chart, 4, 1, on_face(teeth))
    :sheet(tongue_chart, 5, 1, on_face(tongue)):mirror()

return head
