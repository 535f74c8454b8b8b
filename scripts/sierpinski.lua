-- Sierpinski's tetrahedron. Each level is four instances of the one below, so -D depth=10 has a
-- million parts, from a few dozen nodes.

local P = {
    depth = gr.params.depth or 5,
    seconds = 12,
    colors = { { 0.95, 0.75, 0.2 }, { 0.9, 0.35, 0.25 }, { 0.2, 0.6, 0.7 }, { 0.5, 0.4, 0.8 } },
}
assert(math.type(P.depth) == "integer" and P.depth >= 0, "depth must be a whole number")

--- Moves a node to one corner of the tetrahedron, at half the size.
---@param corner integer from 0, the top, to 3
local function shrink(node, corner)
    local around, out = 2 * math.pi * corner / 3, corner > 0 and math.sqrt(8) / 3 or 0
    node:translate(out * math.sin(around), corner > 0 and -1 / 3 or 1, out * math.cos(around))
    node:scale(0.5, 0.5, 0.5)
    return node
end

--- Returns the nodes that together make a tetrahedron of that depth.
local function build(depth, material)
    local nodes, below = {}, depth > 1 and build(depth - 1, material) or {}
    for corner = 0, depth > 0 and 3 or 0 do
        local node = depth > 1 and gr.node("corner") or gr.mesh("tetrahedron", "tetrahedron")
        for _, child in ipairs(below) do
            node:add_child(child)
        end
        if depth <= 1 then
            node:set_material(material)
        end
        nodes[corner + 1] = depth > 0 and shrink(node, corner) or node
    end
    return nodes
end

local root = gr.node("sierpinski")
for corner, color in ipairs(P.colors) do
    local node = build(P.depth, gr.material(color, { 0.2, 0.2, 0.2 }, 30))[corner]
    if node then
        root:add_child(node)
    end
end
root:spin("y", P.seconds, 0.06)
root:rotate("x", 12)
root:translate(0, -0.25, -2.5)
return root
