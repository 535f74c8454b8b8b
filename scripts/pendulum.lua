-- A pendulum with two more at its end, each half as long, and so on: manikin animate @pendulum
-- -D changes any of its figures. The ends are called tip, and --arcs 'tip#1' traces the first.

local P = {
    levels = 5,
    length = 3,
    shrink = 0.5,
    thickness = 0.07,
    swing = 32, -- degrees to either side
    spread = 62, -- between an arm and the one above it
    seconds = 4, -- of the top arm's swing; each level below fits one more into that
}
for name, value in pairs(gr.params) do
    assert(P[name] and tonumber(value), "'" .. name .. "' is not a figure of the pendulum")
    P[name] = value
end

local steel = gr.material({ 0.45, 0.48, 0.54 }, { 0.5, 0.5, 0.5 }, 40)

--- Returns a node that hangs from the origin. Both arms below it are instances of one.
---@param level integer
local function arm(level)
    local size = P.shrink ^ (level - 1)
    local length, radius = P.length * size, P.thickness * size ^ 0.6
    local share = (level - 1) / math.max(P.levels - 1, 1)
    local node = gr.node("arm")
    node:swing("z", P.swing, P.seconds / level)

    local rod = gr.mesh("cylinder", "rod")
    rod:scale(radius, length / 2, radius)
    rod:translate(0, -length / 2, 0)
    rod:set_material(steel)
    node:add_child(rod)

    local bob = gr.mesh("sphere", level < P.levels and "bob" or "tip")
    bob:scale(4 * radius, 4 * radius, 4 * radius)
    bob:translate(0, -length, 0)
    bob:set_material(gr.material({ 0.15 + 0.8 * share, 0.55 - 0.2 * share, 0.75 - 0.55 * share },
        { 0.5, 0.5, 0.5 }, 60))
    node:add_child(bob)

    local below = level < P.levels and arm(level + 1)
    for side = -1, below and 1 or -2, 2 do
        local fork = gr.node("fork")
        fork:rotate("z", side * P.spread)
        fork:translate(0, -length, 0)
        fork:add_child(below)
        node:add_child(fork)
    end
    return node
end

local pivot = gr.mesh("sphere", "pivot")
pivot:set_material(steel)
pivot:scale(2.5 * P.thickness, 2.5 * P.thickness, 2.5 * P.thickness)

local root = gr.node("pendulum")
root:translate(0, 2.7, -8)
root:add_child(pivot)
root:add_child(arm(1))
return root
