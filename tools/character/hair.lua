-- The hair: a cap over the scalp, a fringe of separate locks, and two braids.

local Surface = require "surface"
local atlas = require "atlas"
local curves = require "curves"
local paint = require "paint"
local shapes = require "shapes"
local skeleton = require "skeleton"
local skull = require "skull"
local vector = require "vector"

local sin, cos, ease, mix, spline = curves.sin, curves.cos, curves.ease, curves.mix, curves.spline

--- Paints strands that run along v, with a band of sheen at the height of the forehead.
local function strands(point, across)
    local streak = 0.5 + 0.3 * sin(across) + 0.2 * sin(across * 2.7 + 0.3)
    local color = mix(paint.hair, paint.hair_dark, 0.35 * streak + 0.3 * ease(1.4, 1.25, point.y))
    return paint.over(color, paint.hair_light,
        0.6 * paint.within(point.y - 1.505 + 0.02 * streak, 0.014, 0.016))
end

local cap_chart = atlas.chart(96, 64, function(point, u)
    return paint.over(strands(point, u * 13), paint.hair_dark, 0.7 * ease(0.97, 1, u))
end)

local lock_chart = atlas.chart(48, 64, function(point, u)
    local edge = ease(0.15, 0.3, math.abs(u - 0.5))
    return paint.over(strands(point, u * 5), paint.hair_dark, 0.6 * edge)
end)

local plait_chart = atlas.chart(48, 32, function(_, u, v)
    local color = paint.over(paint.hair, paint.hair_light, 0.5 * paint.within(v - 0.5, 0.1, 0.2))
    return paint.over(color, paint.hair_dark, 0.15 + 0.15 * sin(u * 7) + 0.5 * ease(0.3, 0, v))
end)

local band_chart = atlas.plain(paint.teal)

-- Each key is an azimuth and the elevation at which the hair starts there. It clears the ears.
local hairline = { { 0, 38 }, { 45, 30 }, { 68, -8 }, { 79, -14 }, { 90, -4 }, { 101, -16 },
    { 113, -46 }, { 145, -64 }, { 180, -66 } }

local function cap(u, v)
    local azimuth, rise = 180 * u, v * (0.35 + 0.65 * math.sqrt(v))
    local lift = mix(-0.003, 0.019 + 0.009 * ease(0.3, 0.6, rise), ease(0, 0.1, rise))
    return (skull.at(azimuth, mix(curves.keyed(hairline, azimuth), 90, rise), lift))
end

-- Each lock has a half width, and azimuths and elevations from its root to its tip. The parting is
-- over the left eye.
local locks = {
    { 0.036, { 24, 12, -2, -8 }, { 66, 48, 30, 13 } },
    { 0.04, { 14, -10, -28, -38 }, { 70, 52, 35, 17 } },
    { 0.038, { 0, -34, -52, -60 }, { 74, 55, 32, 6 } },
    { 0.026, { 28, 25, 18, 11 }, { 64, 48, 34, 21 } },
    { 0.034, { 30, 38, 45, 52 }, { 66, 50, 33, 15 } },
    { 0.03, { 40, 62, 68, 66 }, { 68, 40, 5, -26 } },
    { 0.03, { -36, -64, -70, -66 }, { 72, 40, 5, -26 } },
}

local function lock(width, azimuths, elevations)
    return shapes.tube(function(v)
        return (skull.at(spline(azimuths, v), spline(elevations, v),
            spline({ 0.018, 0.024, 0.015, 0.003 }, v)))
    end, function(v)
        local taper = spline({ 0.35, 0.85, 1, 0.78, 0 }, v)
        return width * taper, 0.013 * taper,
            skull.direction(spline(azimuths, v), spline(elevations, v))
    end)
end

--- Returns the braids. Each is a row of lobes that lean left and right in turn, a band and a tuft.
local function braids()
    local root, surface = skeleton.named.left_braid.position, Surface.new()
    local spine = { root + vector(-0.022, 0.035, 0), root + vector(0.032, -0.02, 0),
        root + vector(0.07, -0.07, 0.004), root + vector(0.125, -0.1, 0.01) }
    local function stretch(chart, from, to, rows, radii, lean)
        local tube = shapes.tube(function(v)
            return spline(spine, mix(from, to, v)) + vector(0.7, 0.7, 0) * (lean * (1 - v))
        end, function(v)
            return spline(radii, v), spline(radii, v), vector(0, 0, 1)
        end)
        surface:sheet(chart, 8, rows, function(u, v)
            return shapes.weighted(tube(u, v),
                shapes.shared("head", "left_braid", ease(0.05, 0.45, mix(from, to, v))))
        end)
    end
    for i = 0, 3 do
        local radius = 0.036 - 0.0035 * i
        stretch(plait_chart, 0.135 * i - 0.06, 0.135 * i + 0.28, 4,
            { 0, radius * 0.85, radius, radius * 0.75, 0.008 }, 0.017 * cos(i / 2))
    end
    stretch(band_chart, 0.63, 0.72, 3, { 0.008, 0.02, 0.02, 0.008 }, 0)
    stretch(plait_chart, 0.68, 1.1, 5, { 0.009, 0.026, 0.026, 0.014, 0 }, 0)
    return surface:mirror()
end

local fringe = Surface.new { head = 1 }
for _, each in ipairs(locks) do
    fringe:sheet(lock_chart, 6, 8, lock(table.unpack(each)))
end

return {
    name = "hair",
    roughness = 0.75,
    Surface.new { head = 1 }:sheet(cap_chart, 16, 11, cap):mirror(),
    fringe,
    braids(),
}
