-- Every built-in mesh and an OBJ file, then a sheared and a mirrored part.
local root = gr.node("root")
root:translate(0, 0, -10)

local ids = { "sphere", "cube", "cylinder", "cone", "capsule", "torus", "plane", "arrow" }
local shear = gr.node("shear")
shear:scale(1.6, 0.7, 1)
shear:translate(0, -3.2, 0)
root:add_child(shear)

---@param index integer chooses the colour
local function part(parent, id, index)
    local node = gr.mesh(id, id)
    local color = { 0.3 + index % 2 * 0.6, 0.3 + index % 3 * 0.3, 0.9 - index % 5 * 0.15 }
    node:set_material(gr.material(color, { 0.3, 0.3, 0.3 }, 25))
    parent:add_child(node)
    return node
end

for index, id in ipairs(ids) do
    local node = part(root, id, index)
    node:rotate("y", 25)
    node:rotate("x", 35)
    node:translate((index - 1) % 4 * 3 - 4.5, 3 - (index - 1) // 4 * 3, 0)
end

local sheared = part(shear, "sphere", 9)
sheared:scale(0.5, 1.6, 0.8)
sheared:rotate("z", 40)
sheared:translate(-1.5, 0, 0)

local mirrored = part(shear, "arrow", 10)
mirrored:scale(-1, 1, 1)
mirrored:translate(1.5, 0, 0)

return root
