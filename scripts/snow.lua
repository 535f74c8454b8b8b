-- Snow falls on a snowman and his lantern: manikin animate @snow

local P = {
    flakes = 2600,
    flake_size = 0.13,
    box = { width = 30, height = 16, nearest = 4, farthest = 26 },
    seconds = 8, -- for a flake to fall
    flutter = 0.25,
    ground = -3,
    firs = { { -7, -17, 1.2 }, { 8.5, -19, 1.5 }, { -11.5, -21, 1.6 }, { 4.5, -23, 1.1 } },
}

local BLACK = { 0, 0, 0 }
local snow = gr.material({ 0.95, 0.96, 1 }, BLACK, 1)
local coal = gr.material({ 0.06, 0.06, 0.07 }, { 0.2, 0.2, 0.2 }, 30)
local needles = gr.material({ 0.16, 0.36, 0.3 }, BLACK, 1)
local flame = gr.material(BLACK, BLACK, 1)
flame:set_emission({ 1, 1, 0.85 })
local glass = gr.material({ 0.9, 0.7, 0.4 }, { 0.8, 0.8, 0.8 }, 80)
glass:set_emission({ 0.9, 0.62, 0.25 })
glass:set_opacity(0.3)
local flake = gr.material(BLACK, BLACK, 1)
flake:set_texture("flake.png")
flake:set_emission({ 0.9, 0.93, 1 })
flake:set_opacity(0.9)

local root = gr.node("snow")
root:translate(0, P.ground, 0)

---@param scale number[]|number
---@param at number[]
local function add(mesh, name, material, scale, at)
    local part = gr.mesh(mesh, name)
    scale = type(scale) == "number" and { scale, scale, scale } or scale
    part:set_material(material)
    part:scale(table.unpack(scale))
    if name == "nose" then
        part:rotate("x", 90)
        part:rotate("y", 35)
    end
    part:translate(table.unpack(at))
    root:add_child(part)
    return part
end

add("plane", "ground", snow, { 90, 1, 42 }, { 0, 0, -24 })
add("sphere", "base", snow, 1.4, { -1, 1, -9 })
add("sphere", "chest", snow, 1.05, { -1, 2.8, -9 })
add("sphere", "head", snow, 0.75, { -1, 4.2, -9 })
add("cone", "nose", gr.material({ 1, 0.45, 0.1 }, BLACK, 1), { 0.12, 0.35, 0.12 },
    { -0.48, 4.15, -8.2 })
add("sphere", "eye", coal, 0.09, { -0.88, 4.42, -8.3 })
add("sphere", "eye", coal, 0.09, { -0.42, 4.42, -8.58 })
add("cylinder", "brim", coal, { 0.8, 0.04, 0.8 }, { -1, 4.78, -9 })
add("cylinder", "hat", coal, { 0.5, 0.4, 0.5 }, { -1, 5.15, -9 })
for _, fir in ipairs(P.firs) do
    local x, z, size = table.unpack(fir)
    for tier = 0, 2 do
        local radius = (2 - 0.5 * tier) * size
        add("cone", "fir", needles, { radius, 1.3 * size, radius },
            { x, (1.3 + 1.3 * tier) * size, z })
    end
end

add("sphere", "flame", flame, { 0.16, 0.26, 0.16 }, { 2, 0.55, -7.5 })
add("sphere", "glass", glass, 0.55, { 2, 0.5, -7.5 })
local lantern = gr.light("lantern", { 1.5, 0.85, 0.3 }, 9)
lantern:translate(2, 0.9, -7.5)
root:add_child(lantern)
local moon = gr.sunlight("moon", { 0.1, 0.14, 0.26 })
moon:rotate("z", 40)
moon:rotate("x", 25)
root:add_child(moon)
gr.ambient({ 0.04, 0.055, 0.11 })
gr.background({ 0.07, 0.1, 0.19 })
gr.camera({ 0, 0, 0 }, { 0, 0, -1 })

local box = P.box
for _ = 1, P.flakes do
    local part = add("billboard", "flake", flake, P.flake_size, { P.flutter, 0, 0 })
    part:spin("y", P.seconds / math.random(2, 4), math.random())
    part:translate((math.random() - 0.5) * box.width, box.height,
        -box.nearest - math.random() * (box.farthest - box.nearest))
    part:drift(0, -box.height, 0, P.seconds, math.random())
end
return root
