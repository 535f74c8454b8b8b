-- Rotations, as unit quaternions. Angles are in degrees, and `a * b` turns by b first.

local vector = require "vector"

local Rotation = {}
Rotation.__index = Rotation

local function new(axis, w)
    return setmetatable({ axis = axis, w = w }, Rotation)
end

Rotation.none = new(vector(0, 0, 0), 1)

function Rotation.about(axis, angle)
    local half = math.rad(angle or 0) / 2
    return new(axis * math.sin(half), math.cos(half))
end

--- Rolls about z, then pitches about x, then turns about y.
function Rotation.euler(x, y, z)
    return Rotation.about(vector(0, 1, 0), y) * Rotation.about(vector(1, 0, 0), x)
        * Rotation.about(vector(0, 0, 1), z)
end

--- Returns the shortest turn from one direction to another.
function Rotation.between(from, to)
    local halfway = (from:unit() + to:unit()):unit()
    return new(from:unit():cross(halfway), from:unit():dot(halfway))
end

function Rotation.__mul(a, b)
    return new(b.axis * a.w + a.axis * b.w + a.axis:cross(b.axis), a.w * b.w - a.axis:dot(b.axis))
end

function Rotation:inverse()
    return new(self.axis * -1, self.w)
end

function Rotation:apply(point)
    return point + self.axis:cross(self.axis:cross(point) + point * self.w) * 2
end

--- Returns the same movement for the other side of the body.
function Rotation:mirrored()
    return new(self.axis:mirrored() * -1, self.w)
end

return Rotation
