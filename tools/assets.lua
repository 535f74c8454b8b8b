-- Usage: lua5.3 assets.lua NAME
-- Prints one of the examples' meshes as OBJ, or one of their textures as PAM. tools/assets runs it.

local sin, cos, pi, abs, floor = math.sin, math.cos, math.pi, math.abs, math.floor

local function clamp(x)
    return math.min(math.max(x, 0), 1)
end

---@param a number[]
---@param b number[]
local function mix(a, b, share)
    share = clamp(share)
    local blend = {}
    for i = 1, #a do
        blend[i] = a[i] + (b[i] - a[i]) * share
    end
    return blend
end

--- From 0 to 1, by three whole numbers.
local function hash(x, y, z)
    local bits = (x * 0x9E3779B1 + y * 0x85EBCA77 + z * 0xC2B2AE3D + 0x27D4EB2F) & 0xFFFFFFFF
    bits = (bits ~ bits >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    bits = (bits ~ bits >> 12) * 0x297A2D39 & 0xFFFFFFFF
    return (bits ~ bits >> 15) / 0xFFFFFFFF
end

--- Five octaves of value noise, around 0.5.
local function noise(x, y, z)
    local sum = 0
    for octave = 0, 4 do
        local at, cell = { x, y, z }, {}
        for i = 1, 3 do
            cell[i] = floor(at[i] * 2 ^ octave)
            local along = at[i] * 2 ^ octave - cell[i]
            at[i] = along * along * (3 - 2 * along)
        end
        for corner = 0, 7 do
            local a, b, c = corner & 1, corner >> 1 & 1, corner >> 2
            sum = sum + hash(cell[1] + a, cell[2] + b, cell[3] + c + 99 * octave) / 2 ^ octave
                * abs(1 - a - at[1]) * abs(1 - b - at[2]) * abs(1 - c - at[3])
        end
    end
    return sum / (2 - 2 ^ -4)
end

---@param paint fun(u: number, v: number): number[] red, green, blue and perhaps alpha
local function texture(width, height, paint)
    io.write(("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\n"):format(width, height))
    io.write("TUPLTYPE RGB_ALPHA\nENDHDR\n")
    for i = 0, width * height - 1 do
        local color = paint((i % width + 0.5) / width, 1 - (i // width + 0.5) / height)
        for channel = 1, 4 do
            io.write(string.char(floor(clamp(color[channel] or 1) * 255 + 0.5)))
        end
    end
end

---@param paint fun(height: number, y: number): number[] by the noise at a point of the sphere
local function globe(seed, roughness, paint)
    texture(256, 128, function(u, v)
        local x, y, z = sin(pi * v) * sin(2 * pi * u), -cos(pi * v), sin(pi * v) * cos(2 * pi * u)
        return paint(noise(x * roughness + seed, y * roughness, z * roughness), y)
    end)
end

local function say(format, ...)
    print(format:format(...))
end

local assets = {}

function assets.sun()
    globe(10, 7, function(height)
        return mix({ 1, 0.55, 0.08 }, { 1, 0.97, 0.6 }, 2.2 * height - 0.5)
    end)
end

function assets.earth()
    globe(23, 1.9, function(height, y)
        local sea = mix({ 0.06, 0.2, 0.55 }, { 0.2, 0.5, 0.8 }, 5 * height - 1.7)
        local land = mix({ 0.25, 0.55, 0.22 }, { 0.75, 0.65, 0.42 }, 7 * height - 3.8)
        return mix(mix(sea, land, 80 * (height - 0.52)), { 1, 1, 1 }, 30 * (abs(y) + height - 1.4))
    end)
end

function assets.mars()
    globe(31, 2.4, function(height, y)
        local dust = mix({ 0.45, 0.2, 0.13 }, { 0.92, 0.5, 0.27 }, 3.5 * height - 1)
        return mix(dust, { 1, 0.95, 0.9 }, 30 * (abs(y) + height / 3 - 1.11))
    end)
end

function assets.saturn()
    globe(47, 2, function(height, y)
        local band = noise(0, 7 * y + height / 2, 5)
        return mix({ 0.72, 0.55, 0.35 }, { 1, 0.93, 0.74 }, 2.6 * band - 0.7)
    end)
end

function assets.stone()
    globe(59, 4, function(height)
        return mix({ 0.42, 0.41, 0.4 }, { 0.85, 0.84, 0.8 }, 2.6 * height - 0.8)
    end)
end

function assets.ring()
    texture(192, 192, function(u, v)
        local radius = 2 * math.sqrt((u - 0.5) ^ 2 + (v - 0.5) ^ 2)
        local edges = clamp(40 * math.min(radius - 0.58, 0.98 - radius, abs(radius - 0.83) - 0.008))
        return { 0.93, 0.84, 0.66, edges * (0.35 + 0.8 * noise(18 * radius, 0, 0)) }
    end)
end

--- It tiles, because its noise is taken on a torus.
function assets.turf()
    texture(128, 128, function(u, v)
        local out = 5 + 3 * cos(2 * pi * v)
        local height = noise(out * cos(2 * pi * u), out * sin(2 * pi * u), 3 * sin(2 * pi * v))
        return mix({ 0.3, 0.49, 0.17 }, { 0.47, 0.64, 0.23 }, 2.4 * height - 0.7)
    end)
end

function assets.leaves()
    texture(128, 128, function(u, v)
        local color = { 0.25, 0.48, 0.16, 0 }
        for leaf = 1, 46 do
            local around, out = leaf * 2.4, 0.4 * math.sqrt(leaf / 46)
            local x, y = u - 0.5 - out * cos(around), v - 0.5 - out * sin(around)
            local turn = around + hash(leaf, 0, 0)
            local along, across = x * cos(turn) + y * sin(turn), y * cos(turn) - x * sin(turn)
            if abs(across) < 0.042 * (1 - (along / 0.09) ^ 2) then
                color = mix({ 0.16, 0.4, 0.13, 1 }, { 0.45, 0.68, 0.22, 1 }, hash(leaf, 1, 0))
            end
        end
        return color
    end)
end

function assets.flake()
    texture(32, 32, function(u, v)
        return { 1, 1, 1, clamp(2.2 - 4.6 * math.sqrt((u - 0.5) ^ 2 + (v - 0.5) ^ 2)) ^ 2 }
    end)
end

function assets.tetrahedron()
    say("v 0 1 0")
    for corner = 0, 2 do
        local around = 2 * pi * corner / 3
        say("v %.6f %.6f %.6f", 8 ^ 0.5 / 3 * sin(around), -1 / 3, 8 ^ 0.5 / 3 * cos(around))
    end
    say("f 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3")
end

--- Blades of grass, in several segments so that wind can bend them. All are lit as the ground is.
local function tuft(segments)
    say("vn 0 1 0")
    for blade = 0, 15 do
        local around, height = blade * 2.4, 0.6 + 0.4 * hash(blade, 2, 0)
        local lean, first = 0.1 + 0.32 * hash(blade, 3, 0), blade * 2 * (segments + 1)
        for i = 0, 2 * segments + 1 do
            local up = i // 2 / segments
            local out, side = 0.06 + lean * up * up, (i % 2 - 0.5) * 0.05 * (1.05 - up * up)
            say("v %.3f %.3f %.3f", out * cos(around) - side * sin(around), height * up,
                out * sin(around) + side * cos(around))
            say("vt 0.5 %.2f", 0.02 + 0.96 * up * height)
        end
        for i = first + 1, first + 2 * segments, 2 do
            say("f %d/%d/1 %d/%d/1 %d/%d/1 %d/%d/1", i, i, i + 1, i + 1, i + 3, i + 3, i + 2, i + 2)
        end
    end
end

function assets.tuft()
    tuft(6)
end

function assets.tuft_coarse()
    tuft(2)
end

--- A few broad spikes that cover as much. Some show their dark side, as the blades do.
function assets.tuft_far()
    say("vn 0 1 0\nvt 0.5 0.02\nvt 0.5 0.98")
    for blade = -2, 2 do
        local foot, height = 0.035 * blade, 0.75 + 0.25 * hash(blade, 2, 0)
        say("v %.3f 0 %.2f\nv %.3f 0 %.2f", foot - 0.05, blade / 50, foot + 0.05, blade / 50)
        say("v %.3f %.3f %.2f", 0.15 * blade, height, blade / 50)
        say(blade % 2 == 0 and "f -3/1/1 -2/1/1 -1/2/1" or "f -2/1/1 -3/1/1 -1/2/1")
    end
end

function assets.blade()
    texture(2, 32, function(_, v)
        return mix({ 0.2, 0.38, 0.12 }, { 0.62, 0.8, 0.3 }, v)
    end)
end

function assets.rock()
    local SLICES, STACKS = 9, 6
    for i = 0, (SLICES + 1) * (STACKS + 1) - 1 do
        local slice, stack = i % (SLICES + 1), i // (SLICES + 1)
        local around, down = 2 * pi * slice / SLICES, pi * stack / STACKS
        local radius = 0.8 + 0.35 * hash(stack % STACKS > 0 and slice % SLICES or 0, stack, 4)
        local out = stack % STACKS > 0 and radius * sin(down) or 0
        say("v %.3f %.3f %.3f", out * sin(around), 0.7 * radius * cos(down), out * cos(around))
        say("vt %.3f %.3f", slice / SLICES, 1 - stack / STACKS)
    end
    for i = 0, SLICES * STACKS - 1 do
        local a = i // SLICES * (SLICES + 1) + i % SLICES + 1
        local b = a + SLICES + 1
        say("f %d/%d %d/%d %d/%d %d/%d", a, a, b, b, b + 1, b + 1, a + 1, a + 1)
    end
end

assets[arg[1]]()
