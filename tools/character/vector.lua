-- Vectors of three numbers, which serve as points, directions and colours.

local Vector = {}
Vector.__index = Vector

local function vector(x, y, z)
    return setmetatable({ x = x, y = y, z = z }, Vector)
end

function Vector.__add(a, b)
    return vector(a.x + b.x, a.y + b.y, a.z + b.z)
end

function Vector.__sub(a, b)
    return vector(a.x - b.x, a.y - b.y, a.z - b.z)
end

function Vector.__mul(a, factor)
    return vector(a.x * factor, a.y * factor, a.z * factor)
end

function Vector:dot(other)
    return self.x * other.x + self.y * other.y + self.z * other.z
end

function Vector:cross(other)
    return vector(self.y * other.z - self.z * other.y, self.z * other.x - self.x * other.z,
        self.x * other.y - self.y * other.x)
end

--- Returns `self:dot(a:cross(b))` without making a vector on the way.
function Vector:triple(a, b)
    return self.x * (a.y * b.z - a.z * b.y) + self.y * (a.z * b.x - a.x * b.z)
        + self.z * (a.x * b.y - a.y * b.x)
end

function Vector:length()
    return math.sqrt(self:dot(self))
end

function Vector:unit()
    return self * (1 / self:length())
end

--- Returns the unit vector that is nearest to this one and at right angles to the unit `axis`.
function Vector:across(axis)
    return (self - axis * self:dot(axis)):unit()
end

function Vector:mirrored()
    return vector(-self.x, self.y, self.z)
end

return vector
