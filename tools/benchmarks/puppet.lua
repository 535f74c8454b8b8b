-- The benchmark's figure for Manikin. -D copies=N draws N of it, side by side at the same coverage,
-- and -D mesh=ID stands another mesh in for the sphere.

---@param link Link
local function build(link, is_hinged)
    local node = is_hinged and gr.joint(link.name, { -40, 0, 40 }, { 0, 0, 0 })
        or gr.node(link.name)
    node:rotate("z", link.turn)
    node:translate(table.unpack(link.at))
    for index, ellipsoid in ipairs(link.parts) do
        local part = gr.mesh(gr.params.mesh or "sphere", link.name .. "_part" .. index)
        part:scale(table.unpack(ellipsoid.radii))
        part:translate(table.unpack(ellipsoid.at))
        part:set_material(gr.material(ellipsoid.color, { 0.3, 0.3, 0.3 }, 32))
        node:add_child(part)
    end
    for _, child in ipairs(link.children) do
        node:add_child(build(child, true))
    end
    return node
end

local figure = build(require("figure"), false)
local copies = gr.params.copies or 1
local side = math.ceil(math.sqrt(copies))
local root = gr.node("root")
for index = 0, copies - 1 do
    local place = gr.node("copy")
    place:scale(1 / side, 1 / side, 1)
    local column, row = index % side + 0.5, index // side + 0.5
    place:translate((column / side - 0.5) * 11, (row / side - 0.5) * 11, 0)
    place:add_child(figure)
    root:add_child(place)
end
return root
