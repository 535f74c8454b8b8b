-- A wooden figure with ball joints. It faces +z, so its left is +x.
-- Its proportions are factors that -D can change: manikin render @humanoid -D head=1.3 -D legs=0.8

local factors = { head = 1, arms = 1, legs = 1, torso = 1, girth = 1 }
for name, value in pairs(gr.params) do
    assert(factors[name], "unknown parameter '" .. name .. "': try head, arms, legs, torso, girth")
    assert(tonumber(value) and value >= 0.25 and value <= 4, name .. " must be from 0.25 to 4")
    factors[name] = value
end

local girth, torso = factors.girth, factors.torso
local upper_arm, forearm = 1.12 * factors.arms, 0.98 * factors.arms
local thigh, shin = 1.52 * factors.legs, 1.42 * factors.legs

local maple = gr.material({ 0.96, 0.77, 0.56 }, { 0.14, 0.13, 0.11 }, 24)
local walnut = gr.material({ 0.55, 0.35, 0.22 }, { 0.25, 0.22, 0.18 }, 40)
local hair = gr.material({ 0.33, 0.19, 0.12 }, { 0.14, 0.11, 0.09 }, 20)
local teal = gr.material({ 0.10, 0.62, 0.66 }, { 0.16, 0.18, 0.18 }, 30)
local navy = gr.material({ 0.20, 0.29, 0.50 }, { 0.12, 0.13, 0.16 }, 30)
local red = gr.material({ 0.88, 0.27, 0.21 }, { 0.35, 0.32, 0.30 }, 50)
local blush = gr.material({ 0.96, 0.61, 0.48 }, { 0.08, 0.08, 0.08 }, 24)
local ivory = gr.material({ 1.00, 0.98, 0.94 }, { 0.20, 0.20, 0.20 }, 60)
local jet = gr.material({ 0.07, 0.06, 0.07 }, { 0.90, 0.90, 0.90 }, 120)

local LOCKED = { 0, 0, 0 }

--- Adds an ellipsoid. Parts never have children, so no scale is ever inherited.
---@param radii number[]
---@param at number[]
---@param turns? table<string, number> degrees by axis, applied in the order x, y, z
local function blob(parent, name, material, radii, at, turns)
    local part = gr.mesh("sphere", name)
    part:set_material(material)
    part:scale(table.unpack(radii))
    for axis, degrees in pairs(turns or {}) do
        part:rotate(axis, degrees)
    end
    part:translate(table.unpack(at))
    parent:add_child(part)
end

--- Adds a joint with a ball at its pivot. The ball reaches into the parts on both sides, and looks
--- the same however it turns, so no pose can open a gap.
---@param at number[]
---@param radius number
---@param ranges table<string, number[]> by axis
local function ball_joint(parent, name, at, radius, material, ranges)
    local joint = gr.joint(name, ranges.x or LOCKED, ranges.y or LOCKED, ranges.z or LOCKED)
    joint:translate(table.unpack(at))
    parent:add_child(joint)
    blob(joint, name .. "_ball", material, { radius, radius, radius }, { 0, 0, 0 })
    return joint
end

--- Adds a limb that hangs from a joint, with its tips buried in the balls at its ends.
---@param length number
---@param radius number
local function limb(joint, name, material, length, radius)
    blob(joint, name, material, { radius * girth, length * 0.56, radius * girth },
        { 0, -length * 0.48, 0 })
end

---@alias Side { prefix: string, sign: integer }
---@type Side[]
local SIDES = { { prefix = "left_", sign = 1 }, { prefix = "right_", sign = -1 } }

--- A range about y or z, given for the left side and mirrored for the right.
---@param side Side
---@return number[]
local function mirrored(side, min, init, max)
    return side.sign > 0 and { min, init, max } or { -max, -init, -min }
end

---@param side Side
local function add_arm(chest, side)
    local prefix, sign = side.prefix, side.sign
    local shoulder = ball_joint(chest, prefix .. "shoulder",
        { sign * 0.84 * girth, 1.02 * torso, 0 }, 0.275 * girth, teal,
        { x = { -180, 0, 60 }, y = mirrored(side, -90, 0, 80), z = mirrored(side, 2, 10, 165) })
    limb(shoulder, prefix .. "upper_arm", maple, upper_arm, 0.215)

    local elbow = ball_joint(shoulder, prefix .. "elbow", { 0, -upper_arm, 0 }, 0.165 * girth,
        walnut, { x = { -140, 0, 0 }, y = { -90, 0, 90 } })
    limb(elbow, prefix .. "forearm", maple, forearm, 0.185)

    local wrist = ball_joint(elbow, prefix .. "wrist", { 0, -forearm, 0 }, 0.12 * girth, walnut,
        { x = { -40, 0, 40 }, z = { -70, 0, 70 } })
    blob(wrist, prefix .. "hand", maple, { 0.105, 0.31, 0.195 }, { 0, -0.33, 0 })
    blob(wrist, prefix .. "thumb", maple, { 0.065, 0.17, 0.07 }, { -sign * 0.03, -0.26, 0.18 },
        { x = -35 })
end

---@param side Side
local function add_leg(root, side)
    local prefix, sign = side.prefix, side.sign
    local hip = ball_joint(root, prefix .. "hip", { sign * 0.36 * girth, -0.22, 0 }, 0.32 * girth,
        navy,
        { x = { -115, 0, 40 }, y = mirrored(side, -35, 0, 60), z = mirrored(side, -2, 2, 70) })
    limb(hip, prefix .. "thigh", navy, thigh, 0.32)

    local knee = ball_joint(hip, prefix .. "knee", { 0, -thigh, 0 }, 0.215 * girth, walnut,
        { x = { 0, 0, 135 } })
    limb(knee, prefix .. "shin", maple, shin, 0.24)

    local ankle = ball_joint(knee, prefix .. "ankle", { 0, -shin, 0 }, 0.155 * girth, walnut,
        { x = { -30, 0, 50 }, y = mirrored(side, -15, 8, 35) })
    blob(ankle, prefix .. "foot", red, { 0.245, 0.19, 0.52 }, { 0, -0.2, 0.21 })
    blob(ankle, prefix .. "sole", ivory, { 0.265, 0.085, 0.545 }, { 0, -0.305, 0.21 })
end

local function add_head(neck)
    local head = ball_joint(neck, "head", { 0, 0.3, 0 }, 0.18, walnut,
        { x = { -35, 0, 30 }, y = { -80, 0, 80 }, z = { -25, 0, 25 } })

    --- Adds a feature, measured from the middle of a skull of the usual size.
    local function feature(name, material, radii, at, turns)
        local size = factors.head
        blob(head, name, material, { radii[1] * size, radii[2] * size, radii[3] * size },
            { at[1] * size, (at[2] + 0.62) * size, (at[3] + 0.04) * size }, turns)
    end

    feature("skull", maple, { 0.6, 0.66, 0.6 }, { 0, 0, 0 })
    feature("hair", hair, { 0.635, 0.6, 0.64 }, { 0, 0.14, -0.085 })
    feature("fringe", hair, { 0.42, 0.19, 0.3 }, { -0.08, 0.53, 0.24 }, { x = 32, z = 16 })
    feature("nose", blush, { 0.075, 0.07, 0.1 }, { 0, -0.11, 0.6 })
    for stroke = -2, 2 do -- along a parabola, lying on the skull
        local x = stroke * 0.07
        local y = -0.31 + 2.6 * x * x
        local z = 0.6 * math.sqrt(1 - (x / 0.6) ^ 2 - (y / 0.66) ^ 2)
        feature("smile_" .. stroke + 3, hair, { 0.068, 0.021, 0.02 }, { x, y, z - 0.004 },
            { y = stroke * 3, z = math.deg(math.atan(5.2 * x)) })
    end
    for _, side in ipairs(SIDES) do
        local prefix, sign = side.prefix, side.sign
        feature(prefix .. "eye", ivory, { 0.118, 0.135, 0.06 }, { sign * 0.215, 0.04, 0.525 },
            { y = sign * 20 })
        feature(prefix .. "pupil", jet, { 0.078, 0.094, 0.04 }, { sign * 0.212, 0.035, 0.56 },
            { y = sign * 18 })
        feature(prefix .. "brow", hair, { 0.11, 0.024, 0.03 }, { sign * 0.225, 0.228, 0.51 },
            { y = sign * 22, z = -sign * 8 })
        feature(prefix .. "ear", maple, { 0.07, 0.14, 0.1 }, { sign * 0.6, -0.06, 0.04 })
    end
end

local root = gr.node("humanoid")
root:translate(0, -0.2, -8.5)
blob(root, "pelvis", navy, { 0.64 * girth, 0.44, 0.45 * girth }, { 0, 0, 0 })

local waist = ball_joint(root, "waist", { 0, 0.45, 0 }, 0.41 * girth, walnut,
    { x = { -25, 0, 65 }, y = { -55, 0, 55 }, z = { -20, 0, 20 } })
blob(waist, "chest", teal, { 0.64 * girth, 0.72 * torso, 0.47 * girth }, { 0, 0.7 * torso, 0 })
blob(waist, "yoke", teal, { 0.9 * girth, 0.36 * torso, 0.38 * girth }, { 0, 1.05 * torso, 0 })

local neck = ball_joint(waist, "neck", { 0, 1.36 * torso, 0 }, 0.2, walnut,
    { x = { -20, 0, 30 }, z = { -15, 0, 15 } })
blob(neck, "throat", maple, { 0.185, 0.3, 0.185 }, { 0, 0.17, 0 })
add_head(neck)

for _, side in ipairs(SIDES) do
    add_arm(waist, side)
end
for _, side in ipairs(SIDES) do
    add_leg(root, side)
end

return root
