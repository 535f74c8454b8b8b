-- The palette, in sRGB from 0 to 255, and the strokes that the charts are painted with.

local curves = require "curves"
local vector = require "vector"

local function rgb(hex)
    return vector(hex >> 16, hex >> 8 & 255, hex & 255)
end

local paint = {
    skin = rgb(0xffcba6), blush = rgb(0xf98c7c), freckle = rgb(0xc47c55),
    hair = rgb(0x94431f), hair_dark = rgb(0x552316), hair_light = rgb(0xc96f36),
    ink = rgb(0x2e1713), white = rgb(0xfffcf6), iris = rgb(0x1d5a55), iris_light = rgb(0x58b896),
    mouth = rgb(0x6e2426), tongue = rgb(0xe86f6c),
    mustard = rgb(0xf0b030), cream = rgb(0xf7ecd4), red = rgb(0xd4493a), teal = rgb(0x2a8c8a),
    denim = rgb(0x35507a), denim_light = rgb(0x8aa6c6), canvas = rgb(0x5f8a5c),
    leather = rgb(0x96582f), leather_dark = rgb(0x54321f), brass = rgb(0xe6c36a),
}

--- Lays one colour over another.
function paint.over(below, color, opacity)
    return opacity > 0 and curves.mix(below, color, opacity) or below
end

--- Darkens towards a warm purple, which looks less muddy than black does.
function paint.shade(color, amount)
    return vector(color.x * (1 - 0.8 * amount), color.y * (1 - amount),
        color.z * (1 - 0.85 * amount))
end

--- Returns 1 where `distance` is within `radius` and 0 beyond it, with an edge `blur` wide.
function paint.within(distance, radius, blur)
    return curves.ease(radius + blur, radius - blur, math.abs(distance))
end

--- Returns the distance from x to the nearest multiple of `period`.
function paint.repeated(x, period)
    return math.abs((x + period / 2) % period - period / 2)
end

function paint.hypot(x, y)
    return math.sqrt(x * x + y * y)
end

--- Returns the signed distance to a rectangle with rounded corners, centred on the origin.
function paint.box(x, y, half_width, half_height, radius)
    local dx, dy = math.abs(x) - half_width + radius, math.abs(y) - half_height + radius
    return paint.hypot(math.max(dx, 0), math.max(dy, 0)) + math.min(math.max(dx, dy), 0) - radius
end

--- Returns the opacity of a dashed line of thread, by the metres across it and along it.
function paint.stitches(across, along)
    return paint.within(across, 0.0014, 0.0014)
        * paint.within(paint.repeated(along, 0.016), 0.0052, 0.002)
end

--- Shades the furrows of knitted ribs, of which there is one for each unit of x.
function paint.ribbed(color, x, depth)
    return paint.shade(color, depth * (0.5 + 0.5 * curves.cos(x)))
end

return paint
