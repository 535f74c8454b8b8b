-- One stride of the humanoid, forwards along +z. The feet's paths are given and the legs' angles
-- follow from them, so a foot that is down stays where it is.

local P = {
    seconds = 1.2,
    stride = 3.8,
    keys = 24,
    stance = 0.6, -- the share of a stride for which a foot is down
    lift = 0.22,
    heel_strike = -16, -- degrees
    toe_off = 38,
    crouch = 0.1,
    bob = 0.06,
    arm_swing = 22,
    twist = 6,
    -- The humanoid's own.
    thigh = 1.52,
    shin = 1.42,
    sole = { down = 0.305, ahead = 0.21, half_height = 0.085, half_length = 0.545 },
}

local sin, cos, rad, pi = math.sin, math.cos, math.rad, math.pi

--- Rises smoothly from 0 to 1 between two values of x.
local function ramp(x, from, to)
    local along = math.min(math.max((x - from) / (to - from), 0), 1)
    return along * along * (3 - 2 * along)
end

--- How high the ankle is when a foot at this pitch touches the ground.
---@param pitch number radians, toes down
local function ankle_height(pitch)
    local sole = P.sole
    return sole.down * cos(pitch) + sole.ahead * sin(pitch)
        + math.sqrt((sole.half_height * cos(pitch)) ^ 2 + (sole.half_length * sin(pitch)) ^ 2)
end

--- The hip's, knee's and ankle's angles.
---@param phase number from 0, when the heel strikes, to 1
---@param body_y number
local function leg(phase, body_y)
    local pitch = rad(P.heel_strike * (1 - ramp(phase, 0, 0.12) + ramp(phase, 0.8, 1))
        + P.toe_off * (ramp(phase, 0.3, P.stance + 0.04) - ramp(phase, P.stance + 0.04, 0.88)))
    local swing = ramp(phase, P.stance, 1)
    local ahead = P.stride * (P.stance * 0.42 - phase + swing) + P.sole.down * sin(pitch)
    local below = P.thigh + P.shin + body_y + ankle_height(0) - ankle_height(pitch)
        - P.lift * sin(pi * swing)

    local reach = math.min(math.sqrt(ahead ^ 2 + below ^ 2), P.thigh + P.shin - 0.002)
    local knee = math.acos((reach ^ 2 - P.thigh ^ 2 - P.shin ^ 2) / (2 * P.thigh * P.shin))
    local hip = -math.atan(ahead, below) - math.asin(P.shin * sin(knee) / reach)
    return math.deg(hip), math.deg(knee), math.max(math.deg(pitch - hip - knee), -30)
end

local keys = {}
for index = 0, P.keys do
    local phase = index / P.keys
    local body_y = -P.crouch - P.bob * cos(4 * pi * (phase - 0.02))
    local twist = P.twist * cos(2 * pi * phase)
    local joints = { waist = { x = 3, y = twist }, head = { y = -twist } }
    for side, lag in pairs({ left_ = 0, right_ = 0.5 }) do
        local own = (phase + lag) % 1
        local back = cos(2 * pi * own)
        joints[side .. "hip"], joints[side .. "knee"], joints[side .. "ankle"] = leg(own, body_y)
        joints[side .. "shoulder"] = P.arm_swing * back
        joints[side .. "elbow"] = -22 + 12 * back
    end
    keys[index + 1] =
        { time = phase * P.seconds, joints = joints, position = { 0, body_y, phase * P.stride } }
end

return { name = "walk", loop = true, keys = keys }
