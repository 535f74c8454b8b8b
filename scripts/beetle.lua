-- A ladybird about two units long, facing +z. Its six legs swing about y and lift about z.

local P = {
    hips = { 0.4, 0, -0.4 },
    splay = { -35, 0, 35 },
    thigh = 0.5,
    shin = 0.62,
    height = 0.4,
}

local shell = gr.material({ 0.85, 0.12, 0.08 }, { 0.6, 0.6, 0.6 }, 60)
local black = gr.material({ 0.08, 0.07, 0.08 }, { 0.3, 0.3, 0.3 }, 40)
local white = gr.material({ 1, 1, 1 }, { 0.2, 0.2, 0.2 }, 40)

---@param radii number[]
---@param at number[]
local function blob(parent, name, material, radii, at)
    local part = gr.mesh("sphere", name)
    part:set_material(material)
    part:scale(table.unpack(radii))
    part:translate(table.unpack(at))
    parent:add_child(part)
    return part
end

local root = gr.node("beetle")
root:translate(0, 0, -4)
blob(root, "shell", shell, { 0.62, 0.45, 0.8 }, { 0, 0.15, -0.1 })
blob(root, "belly", black, { 0.5, 0.22, 0.7 }, { 0, -0.1, -0.05 })
blob(root, "head", black, { 0.34, 0.27, 0.3 }, { 0, 0.08, 0.72 })

for name, side in pairs({ left = 1, right = -1 }) do
    blob(root, "eye", white, { 0.09, 0.09, 0.07 }, { side * 0.17, 0.19, 0.92 })
    for _, spot in ipairs({ { 0.26, 0.47, 0.22 }, { 0.44, 0.39, -0.18 }, { 0.2, 0.46, -0.5 } }) do
        blob(root, "spot", black, { 0.12, 0.085, 0.13 }, { side * spot[1], spot[2], spot[3] })
    end
    for index, z in ipairs(P.hips) do
        local hip = gr.joint(name .. index, { 0, 0, 0 }, { -40, 0, 40 }, { -40, 0, 40 })
        hip:rotate("y", P.splay[index])
        hip:scale(side, 1, 1)
        hip:translate(side * 0.38, -0.12, z)
        root:add_child(hip)
        blob(hip, "thigh", black, { P.thigh / 1.8, 0.05, 0.05 }, { P.thigh / 2, 0, 0 })
        local shin = blob(hip, "shin", black, { P.shin / 1.9, 0.04, 0.04 }, { P.shin / 2, 0, 0 })
        shin:rotate("z", -math.deg(math.asin(P.height / P.shin)))
        shin:translate(P.thigh, 0, 0)
    end
end
return root
