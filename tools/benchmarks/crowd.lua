-- A stage with 100 waving humanoids in view, and -D others=N more behind the eye and to the sides.

local stage = {
    camera = { eye = { 0, 26, 44 }, target = { 0, 0, 2 }, fov = 50, near = 1, far = 200 },
    templates = { waver = { puppet = "@humanoid", clip = "@wave" } },
    actors = {},
}

---@param number integer
local function add(number, x, z)
    stage.actors[("a%05d"):format(number)] =
        { template = "waver", at = { x, 0, z }, offset = number % 7 / 10 }
end

for index = 0, 99 do
    add(index, 4 * (index % 10) - 18, 4 * (index // 10) - 18)
end
for index = 0, (gr.params.others or 0) - 1 do
    local around, out = math.pi * (index % 99 / 98 - 0.5), 120 + 4 * (index // 99)
    add(100 + index, out * math.sin(around), 44 + out * math.cos(around))
end
return stage
