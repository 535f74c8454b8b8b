-- The shape of the head, on which the face is drawn and the hair is laid.

local curves = require "curves"
local vector = require "vector"

local skull = { centre = vector(0, 1.395, 0) }

-- The cranium, the cheeks and the chin, each as a centre and radii.
local masses = {
    { vector(0, 0.018, -0.005), vector(0.168, 0.165, 0.168) },
    { vector(0, -0.068, 0.03), vector(0.146, 0.098, 0.128) },
    { vector(0, -0.125, 0.078), vector(0.06, 0.046, 0.058) },
}

--- Returns roughly how far a point is outside the head. The masses merge smoothly.
local function distance(point)
    local sum, softness = 0, 0.009
    for _, mass in ipairs(masses) do
        local offset, radii = point - mass[1], mass[2]
        local scaled = vector(offset.x / radii.x, offset.y / radii.y, offset.z / radii.z)
        sum = sum + math.exp((1 - scaled:length()) * radii.y / softness)
    end
    return -softness * math.log(sum)
end

--- Follows a ray from inside, and returns the point that is `lift` above the skin, with its normal.
local function cast(origin, direction, lift)
    local inside, outside = 0, 0.3
    for _ = 1, 24 do
        local middle = (inside + outside) / 2
        if distance(origin + direction * middle) < 0 then
            inside = middle
        else
            outside = middle
        end
    end
    local hit = origin + direction * inside
    local function slope(step)
        return distance(hit + step) - distance(hit - step)
    end
    local point = skull.centre + hit + direction * lift
    return point, vector(slope(vector(0.01, 0, 0)), slope(vector(0, 0.01, 0)),
        slope(vector(0, 0, 0.01))):unit()
end

--- Takes degrees round from the nose towards the left ear, and degrees up.
function skull.direction(azimuth, elevation)
    local level = curves.cos(elevation / 360)
    return vector(level * curves.sin(azimuth / 360), curves.sin(elevation / 360),
        level * curves.cos(azimuth / 360))
end

function skull.at(azimuth, elevation, lift)
    return cast(vector(0, 0, 0), skull.direction(azimuth, elevation), lift)
end

--- Takes a place on the face as it is seen from the front, measured from the head's centre.
function skull.front(x, y, lift)
    return cast(vector(x, y, 0.05), vector(0, 0, 1), lift)
end

return skull
