-- A robot of flat faces, no two of which lie in one plane, so that other drivers draw it alike.

local function paint(r, g, b)
    return gr.material({ r, g, b }, { 0.1, 0.1, 0.1 }, 10)
end

local blue, red, yellow = paint(0.3, 0.5, 1), paint(1, 0.3, 0.2), paint(1, 0.85, 0.2)
local white, green = paint(0.9, 0.9, 0.9), paint(0.2, 0.9, 0.4)
local locked = { 0, 0, 0 }
local reach = gr.params.reach or 0.9

local function box(parent, name, material, size, at)
    local part = gr.mesh("cube", name)
    part:scale(table.unpack(size))
    part:translate(table.unpack(at))
    part:set_material(material)
    parent:add_child(part)
end

local function joint(parent, name, at, ...)
    local node = gr.joint(name, ...)
    node:translate(table.unpack(at))
    parent:add_child(node)
    return node
end

local root = gr.node("robot")
root:rotate("y", 17)
root:translate(0.02, -0.13, -5.2)
box(root, "pelvis", white, { 1.12, 0.43, 0.71 }, { 0, -0.21, 0 })

local waist = joint(root, "waist", { 0, 0, 0 }, { -20, 0, 45 }, { -60, 0, 60 }, { -25, 0, 25 })
box(waist, "chest", blue, { 1.23, 1.21, 0.62 }, { 0, 0.57, 0 })

local bolt = joint(waist, "bolt", { 0.21, 0.73, 0.31 }, locked, locked)
box(bolt, "badge", yellow, { 0.37, 0.33, 0.14 }, { 0, 0, 0 })

local head = joint(waist, "head", { 0, 1.19, 0 }, { -30, 0, 30 }, { -80, 0, 80 })
box(head, "skull", white, { 0.81, 0.73, 0.77 }, { 0, 0.34, 0 })
box(head, "visor", red, { 0.63, 0.23, 0.3 }, { 0, 0.43, 0.37 })

-- It has no material of its own, so it takes those of hat.mtl.
local hat = gr.mesh("hat", "hat")
hat:translate(0, 0.67, 0)
head:add_child(hat)

for _, side in ipairs({ { "left", 1 }, { "right", -1 } }) do
    local name, x = side[1], side[2]
    local lift = x > 0 and { 0, 12, 150 } or { -150, -12, 0 }
    local shoulder = joint(waist, name .. "_shoulder", { 0.77 * x, 1.03, 0 },
        { -170, 0, 50 }, { -45, 0, 45 }, lift)
    box(shoulder, name .. "_arm", red, { 0.39, 0.87, 0.41 }, { 0, -0.33, 0 })

    -- Both elbows have one name, so their keys are elbow#1 and elbow#2.
    local elbow = joint(shoulder, "elbow", { 0, -0.73, 0 }, { -140, -15, 0 }, locked)
    box(elbow, "forearm", yellow, { 0.31, reach, 0.33 }, { 0, -reach / 2, 0 })

    local hip = joint(root, name .. "_hip", { 0.31 * x, -0.37, 0 }, { -100, 0, 40 }, locked)
    box(hip, name .. "_thigh", green, { 0.43, 0.87, 0.47 }, { 0, -0.41, 0 })
    local knee = joint(hip, name .. "_knee", { 0, -0.81, 0 }, { 0, 0, 130 }, locked)
    box(knee, name .. "_shin", blue, { 0.35, 0.83, 0.37 }, { 0, -0.39, 0 })
end

return root
