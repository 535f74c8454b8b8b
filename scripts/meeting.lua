-- A stage: three people sit, talk, get up and walk. manikin animate @meeting --caption

local P = {
    seats = { Ann = 265, Bo = 180, Cy = 95 }, -- degrees round the table, from +z
    shirts = { Ann = "#e0a030", Bo = "#1a9ea8", Cy = "#9a5fc0" },
    feet = 2.9, -- from the table's middle
    chair = 4.5,
    table_height = 2.9,
    door = { 10, 0, -5 },
    sitting = 88, -- the thighs' angle
    rising_seconds = 1.2,
    thigh = 1.52, -- the humanoid's own
    shin = 1.42,
}

local schedule = {
    "activity|primitive|0|0|Ann|Sit|",
    "activity|primitive|0|0|Bo|Sit|",
    "activity|primitive|0|3.5|Ann|Talk|",
    "activity|primitive|0|5.5|Bo|Listen|",
    "take|0|Cy|Cup|",
    "activity|primitive|0.1|1.2|Cy|Open|",
    "walk|1.2|3|Cy|Hall|",
    "walk|3|4.6|Cy|Aisle|",
    "walk|4.6|5.4|Cy|Cy's seat|",
    "activity|primitive|3.6|6.3|Ann|Wave|",
    "activity|primitive|5.4|6.8|Cy|Reach|",
    "put|6.1|Cy|Cup|Coaster|",
    "activity|primitive|6.8|8|Cy|Sit|",
    "activity|primitive|7|11|Bo|Talk|",
    "activity|primitive|7|11|Ann|Listen|",
    "activity|primitive|8.5|11|Cy|Talk|",
    "activity|primitive|11|12.2|Ann|Getup|",
    "activity|primitive|11.3|12.5|Bo|Getup|",
    "activity|primitive|11.5|12.7|Cy|Getup|",
    "walk|12.4|14.8|Ann|Window|",
    "walk|12.8|15.6|Bo|Shelf|",
    "walk|13|15|Cy|Corner|",
    "activity|primitive|15|17.5|Ann|Wave|",
}

--- A spot at that angle and distance from the table, which it faces.
local function round_the_table(degrees, distance, height)
    local x, z = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
    return { position = { x * distance, height or 0, z * distance }, facing = degrees + 180 }
end

--- The body on its way down, with the feet staying put.
---@param share number from 0, standing, to 1, seated
local function lowered(time, share)
    local thigh, lean = P.sitting * share, math.sin(math.pi * share)
    local shin = 16 * lean
    local joints = { waist = { x = 32 * lean + 4 * share } }
    for _, side in ipairs({ "left_", "right_" }) do
        joints[side .. "hip"], joints[side .. "knee"] = -thigh, thigh + shin
        joints[side .. "ankle"] = -shin
        joints[side .. "shoulder"], joints[side .. "elbow"] = -30 * lean - 12 * share, -50 * share
    end
    local a, b = math.rad(thigh), math.rad(shin)
    local drop = P.thigh * (1 - math.cos(a)) + P.shin * (1 - math.cos(b))
    local back = P.thigh * math.sin(a) - P.shin * math.sin(b)
    return { time = time, joints = joints, position = { 0, -drop, -back } }
end

local sit, get_up = { keys = {} }, { keys = {} }
for step = 0, 8 do
    local time, share = P.rising_seconds * step / 8, (1 - math.cos(math.pi * step / 8)) / 2
    sit.keys[step + 1], get_up.keys[step + 1] = lowered(time, share), lowered(time, 1 - share)
end

--- A clip that goes through these values of each joint, a beat apart.
---@param joints table<string, number[]>
local function beats(beat, joints, loop)
    local keys = {}
    for key, angles in pairs(joints) do
        for index, angle in ipairs(angles) do
            keys[index] = keys[index] or { time = (index - 1) * beat, joints = {} }
            keys[index].joints[key] = angle
        end
    end
    return { keys = keys, loop = loop }
end

local talk = beats(0.4, {
    head = { 0, -7, 4, -4, 0 },
    right_shoulder = { -12, -34, -22, -30, -12 },
    right_elbow = { -50, -100, -72, -92, -50 },
    left_elbow = { -50, -56, -88, -66, -50 },
}, true)
local listen = beats(0.5, { head = { 0, 12, 0, 0 } }, true)
local reach = beats(0.7, { waist = { 0, 24, 0 }, right_shoulder = { 0, -60, 0 } })
local push = beats(0.6, { left_shoulder = { 0, -65, 0 }, left_elbow = { 0, -25, 0 } })
local swing = beats(1, { hinge = { 0, -95 } })

local function furniture(kind, at)
    return { puppet = "@furniture", define = { kind = kind }, at = at }
end

local stage = {
    camera = { eye = { 5, 14, 31 }, target = { 1.6, 3, 0 }, fov = 24 },
    blend = 0.25,
    places = {
        Outside = { position = { P.door[1], 0, P.door[3] - 1.6 }, facing = 0 },
        Hall = { P.door[1], 0, 0 },
        Aisle = { 3.8, 0, 2.6 },
        Coaster = round_the_table(P.seats.Cy + 48, 1.55, P.table_height),
        Window = { position = { -3.4, 0, 4.6 }, facing = 20 },
        Shelf = { position = { -6.5, 0, -3.8 }, facing = 30 },
        Corner = { position = { 6.5, 0, 3.6 }, facing = -50 },
    },
    actors = {
        Table = furniture("table", { 0, 0, 0 }),
        Rug = furniture("rug", { 0, -0.04, 0 }),
        Door = furniture("door", P.door),
        Cup = furniture("cup", "Coaster"),
    },
    gestures = {
        Sit = sit,
        Getup = get_up,
        Talk = { clips = talk, ["repeat"] = true },
        Listen = { clips = listen, ["repeat"] = true },
        Wave = "@wave",
        Reach = reach,
        Open = { clips = push, others = { Door = swing } },
    },
    schedule = schedule,
}

for name, degrees in pairs(P.seats) do
    local seat = name .. "'s seat"
    stage.places[seat] = round_the_table(degrees, P.feet)
    stage.actors[name] = {
        puppet = "@humanoid",
        at = name == "Cy" and "Outside" or seat,
        materials = { ["chest, yoke, *_shoulder_ball"] = P.shirts[name] },
    }
    stage.actors[name .. "'s chair"] = furniture("chair", round_the_table(degrees, P.chair))
end
return stage
