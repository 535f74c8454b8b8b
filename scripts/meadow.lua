-- A stage with thousands of plants in the wind, and ladybirds: manikin animate @meadow

local P = {
    depth = 110, -- of the planted ground, ahead of the eye
    spread = 0.7, -- its half width, for each unit ahead
    evenness = 1.65, -- at 2, plants would be as dense far off as near by
    clearing = { x = 0, z = -5, width = 2.7, depth = 1.8 },
    seconds = 12,
    kinds = {
        grass = { count = 22000, size = { 0.5, 0.95 }, nearest = 5 },
        daisy = { count = 2500, size = { 0.75, 1.2 }, nearest = 5 },
        poppy = { count = 1800, size = { 0.8, 1.25 }, nearest = 5 },
        rock = { count = 30, size = { 0.35, 0.9 }, nearest = 7, farthest = 40 },
        tree = { count = 26, size = { 5.5, 9 }, nearest = 24, farthest = 120 },
    },
    beetles = { count = 5, size = 0.26, colors = { "#d91f14", "#f2a516", "#2a7fd4" } },
    gait = { seconds = 0.5, stride = 1.3, swing = 20, lift = 18 },
}

local function between(range)
    return range[1] + (range[2] - range[1]) * math.random()
end

--- Three legs are down while the other three swing forwards.
local function tripod_gait()
    local keys = {}
    for step = 0, 8 do
        local joints = {}
        for leg = 0, 5 do
            local turn = 2 * math.pi * (step / 8 + leg / 2)
            joints[(leg < 3 and "left" or "right") .. leg % 3 + 1] =
                { y = P.gait.swing * math.cos(turn), z = P.gait.lift * math.max(math.sin(turn), 0) }
        end
        local position = { 0, 0, P.gait.stride * step / 8 }
        keys[step + 1] = { time = P.gait.seconds * step / 8, joints = joints, position = position }
    end
    return { loop = true, keys = keys }
end

local stage = {
    camera = { eye = { 0, 2.1, 0 }, target = { 0, 0.1, -10 }, fov = 42, near = 0.5, far = 400 },
    templates = { beetle = { puppet = "@beetle", size = P.beetles.size, walk = tripod_gait() } },
    actors = { ground = { puppet = "@nature", define = { kind = "ground" } } },
    places = {},
    schedule = {},
}

local clearing = P.clearing
for kind, plan in pairs(P.kinds) do
    stage.templates[kind] = { puppet = "@nature", define = { kind = kind } }
    for index = 1, plan.count do
        local x, z
        repeat
            local power = P.evenness
            z = -between({ plan.nearest ^ power, (plan.farthest or P.depth) ^ power }) ^ (1 / power)
            x = between({ -1, 1 }) * (1 - z * P.spread)
        until ((x - clearing.x) / clearing.width) ^ 2 + ((z - clearing.z) / clearing.depth) ^ 2 > 1
        local size, is_rock = between(plan.size), kind == "rock"
        stage.actors[kind .. index] = {
            template = kind,
            at = { x, is_rock and -0.4 * size or 0, z },
            size = size,
            facing = is_rock and between({ 0, 360 }) or nil,
        }
    end
end

-- Each goes round the clearing, by corners of its own.
for index = 1, P.beetles.count do
    local name, out = "beetle" .. index, 0.3 + 0.11 * index
    for corner = 0, 3 do
        local around = 2 * math.pi * (corner / 4 + index * 0.4)
        stage.places[name .. "-" .. corner] = {
            clearing.x + out * clearing.width * math.cos(around),
            0,
            clearing.z + out * 0.8 * clearing.depth * math.sin(around),
        }
        stage.schedule[#stage.schedule + 1] = string.format("walk|%g|%g|%s|%s-%d|",
            P.seconds * corner / 4, P.seconds * (corner + 1) / 4, name, name, (corner + 1) % 4)
    end
    local color = P.beetles.colors[(index - 1) % #P.beetles.colors + 1]
    stage.actors[name] = { template = "beetle", at = name .. "-0", materials = { shell = color } }
end
return stage
