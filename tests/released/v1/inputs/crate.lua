-- A prop whose lid turns by itself. It breaks the course's rules, which gives lint work to do.
local root = gr.node("crate")

local body = gr.mesh("cube", "body")
body:scale(0.9, 0.8, 0.85)
body:set_material(gr.material({ 0.8, 0.45, 0.15 }, { 0, 0, 0 }, 1))
root:add_child(body)

local hinge = gr.joint("hinge", { 0, 0, 1.5 }, { 0, 0, 0 })
root:add_child(hinge)

local lid = gr.mesh("cube", "lid")
lid:scale(1.3, 0.22, 0.4)
lid:spin("y", 5, 0.1)
lid:translate(0, 0.47, 0)
lid:set_material(gr.material({ 0.2, 0.8, 0.8 }, { 0, 0, 0 }, 1))
hinge:add_child(lid)

return root
