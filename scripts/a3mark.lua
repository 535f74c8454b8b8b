-- The scene with which CS 488 checks a puppet program: a white ball, and a spindle along each axis.

local root = gr.node("root")
root:translate(-2.75, 0, -10)

---@param name string
---@param color number[]
local function ball(name, color)
    local part = gr.mesh("sphere", name)
    part:set_material(gr.material(color, { 0.1, 0.1, 0.1 }, 10))
    root:add_child(part)
    return part
end

ball("white", { 1, 1, 1 })

ball("red", { 1, 0, 0 }):scale(0.1, 2, 0.1)

local blue = ball("blue", { 0, 0, 1 })
blue:scale(0.1, 2, 0.1)
blue:rotate("z", -90)
blue:translate(2, -2, 0)

local green = ball("green", { 0, 1, 0 })
green:scale(0.1, 0.1, 2)
green:translate(0, -2, 2)

return root
