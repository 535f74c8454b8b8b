-- Points of common shapes. Most of these return a function of (u, v) for Surface:sheet.

local curves = require "curves"
local vector = require "vector"

local sin, cos, power = curves.sin, curves.cos, curves.power
local shapes = {}

function shapes.weighted(point, weights)
    point.weights = weights
    return point
end

--- Returns weights that give `share` to the second joint and the rest to the first.
function shapes.shared(first, second, share)
    return { [first] = 1 - share, [second] = share }
end

--- An ellipsoid whose u starts at the back. A `roundness` below 1 makes it more like a box.
function shapes.ball(centre, radii, roundness)
    local function squared(x)
        return power(x, roundness or 1)
    end
    return function(u, v)
        local ring = squared(sin(v / 2))
        return centre + vector(-radii.x * ring * squared(sin(u)), -radii.y * squared(cos(v / 2)),
            -radii.z * ring * squared(cos(u)))
    end
end

--- A tube along `path(v)`. `section(v)` returns its half width, its half thickness, and the way
--- that its top faces. The middle of the top is at u = 0.5.
function shapes.tube(path, section)
    return function(u, v)
        local width, thickness, top = section(v)
        local along = (path(v + 1e-4) - path(v - 1e-4)):unit()
        top = top:across(along)
        return path(v) - top * (thickness * cos(u)) - along:cross(top) * (width * sin(u))
    end
end

--- Returns rows for Surface:grid: a closed ring of `point_at(section, u)` for each section.
function shapes.rings(sections, columns, point_at)
    local rows = {}
    for j, section in ipairs(sections) do
        rows[j] = {}
        for i = 0, columns do
            rows[j][i + 1] = point_at(section, i / columns)
        end
    end
    return rows
end

return shapes
