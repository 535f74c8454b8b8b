-- Lets the braids, the pompom, the scarf and the backpack lag behind the body and swing after it.

local Rotation = require "rotation"
local skeleton = require "skeleton"
local vector = require "vector"

-- Each joint carries a mass at `tip`, on a spring whose frequency is in hertz. The mass strays by
-- less than `reach`. One that rests on the body can only move `away` from it, along z.
local springs = {
    { joint = "left_braid", tip = vector(0.09, -0.08, 0), frequency = 2.6, reach = 0.07 },
    { joint = "right_braid", tip = vector(-0.09, -0.08, 0), frequency = 2.8, reach = 0.07 },
    { joint = "pompom", tip = vector(0, 0.04, -0.03), frequency = 3.6, reach = 0.025 },
    { joint = "scarf_end", tip = vector(0, -0.13, 0.05), frequency = 2.2, reach = 0.08, away = 1 },
    { joint = "pack", tip = vector(0, -0.2, -0.1), frequency = 3.4, reach = 0.035, away = -1 },
}
local damping, substeps, laps = 0.35, 8, 6

local function swing(spring, poses, interval)
    local joint, tips, frames = skeleton.named[spring.joint], {}, {}
    for i, pose in ipairs(poses) do
        local position, rotation = pose:locate(joint)
        tips[i], frames[i] = position + rotation:apply(spring.tip), rotation
    end
    local rate, step = 2 * math.pi * spring.frequency, interval / substeps
    local stray, velocity = vector(0, 0, 0), vector(0, 0, 0)
    -- After a few laps of the clip the swing repeats too, and the last lap is the one that stays.
    for frame = 0, laps * #poses - 1 do
        local i = frame % #poses + 1
        local acceleration = (tips[i % #poses + 1] + tips[(i - 2) % #poses + 1] - tips[i] * 2)
            * interval ^ -2
        for _ = 1, substeps do
            velocity = velocity
                - (acceleration + stray * rate ^ 2 + velocity * (2 * damping * rate)) * step
            stray = stray + velocity * step
        end
        local offset = frames[i]:inverse():apply(stray)
        offset = offset * (spring.reach / (spring.reach + offset:length()))
        if spring.away then
            local outwards = math.max(spring.away * offset.z + offset.y, 0)
            offset = vector(offset.x, 0, spring.away * outwards)
        end
        poses[i].rotations[spring.joint] = Rotation.between(spring.tip, spring.tip + offset)
    end
end

--- Takes one lap of a loop, as poses that are `interval` seconds apart.
return function(poses, interval)
    for _, spring in ipairs(springs) do
        swing(spring, poses, interval)
    end
end
