-- What @meadow is made of: -D kind=grass, daisy, poppy, tree, rock or ground.
-- Each plant is about one unit tall, sways, and has simpler versions for when it is far off.
-- -D portrait=true lights the finest version, for tools/assets to take that picture.

local P = {
    wind = { x = 0.13, z = 0.05, seconds = 3 },
    ground = { side = 400, tiles = 90 },
    sky = { 0.66, 0.81, 0.95 },
    sunlight = { 0.85, 0.8, 0.68 },
    skylight = { 0.4, 0.44, 0.5 },
    -- In pixels: the least size of each version. The farthest grass is left to the ground's colour.
    levels = {
        grass = { fine = 100, coarse = 50, far = 11 },
        daisy = { fine = 100, coarse = 36, picture = 2 },
        poppy = { fine = 100, coarse = 36, picture = 2 },
        tree = { fine = 230, picture = 2 },
    },
    picture = { height = 1.1, flower = 26 / 64, tree = 104 / 128 }, -- and widths, as shares of it
    leaf_cards = 90,
}

local BLACK, WHITE = { 0, 0, 0 }, { 1, 1, 1 }

---@param color number[]
---@param texture? string
local function matte(color, texture, repeats)
    local material = gr.material(color, BLACK, 1)
    if texture then
        material:set_texture(texture, repeats)
    end
    return material
end

---@param scale number[]
---@param at number[]
local function add(parent, mesh, name, material, scale, at)
    local part = gr.mesh(mesh, name)
    part:set_material(material)
    part:scale(table.unpack(scale))
    part:translate(table.unpack(at))
    parent:add_child(part)
    return part
end

local function add_daylight(parent)
    local sun = gr.sunlight("sun", P.sunlight)
    sun:rotate("x", 38)
    sun:rotate("y", -35)
    parent:add_child(sun)
    gr.ambient(P.skylight)
end

local function flower(node, is_fine, petals, width, color, heart)
    local green, petal = matte({ 0.3, 0.52, 0.18 }), matte(color)
    for segment = 0, 3 do -- several, so that the stem curves in the wind
        local height = 0.11 + 0.22 * segment
        local mesh = is_fine and "cylinder" or "billboard"
        local scale = is_fine and { 0.011, 0.11, 0.011 } or { 0.022, 0.22, 0.022 }
        add(node, mesh, "stem", green, scale, { 0, height, 0 })
    end
    add(node, "sphere", "leaf", green, { 0.1, 0.012, 0.035 }, { 0.1, 0, 0 }):rotate("z", 55)
    local head = gr.node("head")
    head:rotate("x", 55)
    head:translate(0, 0.88, 0.01)
    node:add_child(head)
    add(head, "sphere", "heart", matte(heart), { 0.04, 0.03, 0.04 }, { 0, 0.015, 0 })
    for index = 1, petals do
        local part = add(head, "sphere", "petal", petal, { 0.065, 0.01, width }, { 0.085, 0, 0 })
        part:rotate("x", 8)
        part:rotate("z", 12)
        part:rotate("y", 360 * index / petals)
    end
end

local plants = {}

function plants.grass(node, version)
    local mesh = version == "fine" and "tuft" or "tuft_" .. version
    add(node, mesh, "tuft", matte(WHITE, "blade.png"), { 1, 1, 1 }, { 0, 0, 0 })
end

function plants.daisy(node, version)
    flower(node, version == "fine", 11, 0.022, WHITE, { 1, 0.78, 0.15 })
end

function plants.poppy(node, version)
    flower(node, version == "fine", 5, 0.06, { 0.92, 0.16, 0.1 }, { 0.12, 0.1, 0.1 })
end

function plants.tree(node)
    local leaves = matte(WHITE, "leaves.png")
    add(node, "cone", "trunk", matte({ 0.5, 0.36, 0.25 }, "stone.jpg"), { 0.045, 0.4, 0.045 },
        { 0, 0.4, 0 })
    for index = 1, P.leaf_cards do
        local card = add(node, "plane", "leaves", leaves, { 0.3, 1, 0.3 },
            { 0, 0.14 + 0.15 * math.random(), 0 })
        card:rotate("x", math.deg(math.acos(1 - 1.6 * index / P.leaf_cards)))
        card:rotate("y", 137.5 * index)
        card:translate(0, 0.68, 0)
    end
end

local kind = gr.params.kind or "daisy"
local root = gr.node(kind)

if kind == "ground" then
    local side = P.ground.side
    add(root, "plane", "turf", matte(WHITE, "turf.jpg", P.ground.tiles), { side, 1, side },
        { 0, 0, 0 })
    add_daylight(root)
    gr.background(P.sky)
elseif kind == "rock" then
    add(root, "rock", "rock", matte(WHITE, "stone.jpg", 2), { 1, 1, 1 }, { 0, 0, 0 })
elseif gr.params.portrait then
    plants[kind](root, "fine")
    add_daylight(root)
else
    local levels = assert(P.levels[kind], "kind must be grass, daisy, poppy, tree, rock or ground")
    for _, name in ipairs({ "fine", "coarse", "far" }) do
        if levels[name] then
            local version = gr.node(name)
            plants[kind](version, name)
            root:add_level(version, levels[name])
        end
    end
    if levels.picture then
        local version, height = gr.node("picture"), P.picture.height
        local picture = matte(BLACK, "far_" .. kind .. ".png")
        picture:set_emission(WHITE) -- it was lit when it was taken
        add(version, "billboard", "picture", picture,
            { height * (P.picture[kind] or P.picture.flower), height, 1 }, { 0, height / 2, 0 })
        root:add_level(version, levels.picture)
    end
    local stiffness = kind == "tree" and 6 or 1
    root:sway(P.wind.x / stiffness, P.wind.z / stiffness, P.wind.seconds)
end
return root
