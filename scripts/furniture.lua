-- Props at the humanoid's scale, facing +z: -D kind=chair, table, door, cup or rug.

local P = {
    seat = { height = 1.52, width = 2, back = 1.9 },
    table = { height = 2.9, radius = 1.9 },
    door = { height = 7.6, width = 3.6, frame = 0.3 },
    cup = { height = 0.5, radius = 0.24 },
    rug = { radius = 6.2 },
    leg = 0.1,
}

local oak = gr.material({ 0.76, 0.57, 0.38 }, { 0.1, 0.1, 0.1 }, 20)
local slate = gr.material({ 0.33, 0.37, 0.44 }, { 0.2, 0.2, 0.2 }, 30)
local china = gr.material({ 0.9, 0.25, 0.2 }, { 0.6, 0.6, 0.6 }, 60)
local wool = gr.material({ 0.8, 0.82, 0.8 }, { 0, 0, 0 }, 1)

local root = gr.node("furniture")

---@param scale number[]
---@param at number[]
local function add(mesh, name, material, scale, at, parent)
    local part = gr.mesh(mesh, name)
    part:set_material(material)
    part:scale(table.unpack(scale))
    part:translate(table.unpack(at))
    parent = parent or root
    parent:add_child(part)
end

--- An upright cylinder, from one height to another.
local function post(name, material, radius, x, z, from, to)
    add("cylinder", name, material, { radius, (to - from) / 2, radius }, { x, (from + to) / 2, z })
end

local kinds = {}

function kinds.chair()
    local height, width = P.seat.height, P.seat.width
    local corner = width / 2 - 2 * P.leg
    add("cube", "seat", oak, { width, 0.16, width * 0.85 }, { 0, height - 0.08, -0.1 })
    add("cube", "back", oak, { width, 0.9, 0.12 }, { 0, height + P.seat.back - 0.4, -0.68 })
    for x = -corner, corner, 2 * corner do
        post("leg", slate, P.leg, x, 0.55, 0, height - 0.1)
        post("leg", slate, P.leg, x, -corner, 0, height + P.seat.back - 0.1)
    end
end

function kinds.table()
    post("top", oak, P.table.radius, 0, 0, P.table.height - 0.16, P.table.height)
    post("column", slate, 0.2, 0, 0, 0.05, P.table.height - 0.1)
    post("foot", slate, 0.9, 0, 0, 0, 0.14)
end

function kinds.door()
    local height, width, frame = P.door.height, P.door.width, P.door.frame
    for x = -(width + frame) / 2, width, width + frame do
        add("cube", "jamb", slate, { frame, height, frame }, { x, height / 2, 0 })
    end
    add("cube", "lintel", slate, { width + 2 * frame, frame, frame }, { 0, height + frame / 2, 0 })
    local hinge = gr.joint("hinge", { 0, 0, 0 }, { -100, 0, 0 })
    hinge:translate(-width / 2, 0, 0)
    root:add_child(hinge)
    add("cube", "leaf", oak, { width, height, 0.14 }, { width / 2, height / 2, 0 }, hinge)
    add("sphere", "knob", slate, { 0.16, 0.16, 0.3 }, { width - 0.4, height / 2, 0 }, hinge)
end

function kinds.cup()
    post("cup", china, P.cup.radius, 0, 0, 0, P.cup.height)
end

function kinds.rug()
    post("rug", wool, P.rug.radius, 0, 0, 0, 0.04)
end

assert(kinds[gr.params.kind or "chair"], "kind must be chair, table, door, cup or rug")()
return root
