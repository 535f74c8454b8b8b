-- Usage: lua5.3 character.lua [NAME=COUNT]... >FILE.glb
-- Writes a skinned figure of five tubes, each on a chain of joints, with the texture skin.png.
-- As most exporters do, it gives every joint a translation, a rotation and a scale in every clip.
local counts = { triangles = 50000, joints = 65, keys = 30, targets = 4, clips = 8 }
for _, word in ipairs(arg) do
  local name, count = word:match("^(%a+)=(%d+)$")
  assert(counts[name], "unknown count: " .. word)
  counts[name] = math.tointeger(count)
end

local AROUND, RADIUS, LENGTH = 50, 0.09, 0.9
local ANGLES = { 0, 1.2, -1.2, 2.8, -2.8 }
local chain = counts.joints // #ANGLES
local rings = counts.triangles // (2 * AROUND * #ANGLES) + 1

local function join(count, item, separator)
  local items = {}
  for i = 0, count - 1 do
    items[i + 1] = item(i)
  end
  return table.concat(items, separator or ",")
end

local chunks, views, accessors, size = {}, {}, {}, 0
local WIDTHS = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local CODES = { f = 5126, I2 = 5123, I4 = 5125 }

-- Returns the new accessor's index. `element` gives the numbers of each element.
local function accessor(kind, component, count, element)
  local format = "<" .. component:rep(WIDTHS[kind])
  local bytes = join(count, function(i) return format:pack(element(i)) end, "")
  table.insert(chunks, bytes)
  table.insert(accessors, ('{"bufferView":%d,"componentType":%d,"count":%d,"type":"%s"}')
    :format(#views, CODES[component], count, kind))
  table.insert(views, ('{"buffer":0,"byteOffset":%d,"byteLength":%d}'):format(size, #bytes))
  size = size + #bytes
  return #accessors - 1
end

local function turned(limb, x, y, z)
  local sine, cosine = math.sin(ANGLES[limb + 1]), math.cos(ANGLES[limb + 1])
  return cosine * x + sine * y, cosine * y - sine * x, z
end

-- `element` takes a vertex's limb, and how far it is along the limb and around it, from 0 to 1.
local function attribute(kind, component, element)
  return accessor(kind, component, #ANGLES * rings * AROUND, function(i)
    return element(i // (rings * AROUND), i // AROUND % rings / (rings - 1), i % AROUND / AROUND)
  end)
end

local function on_tube(limb, y, around, radius)
  local angle = 2 * math.pi * around
  return turned(limb, radius * math.cos(angle), y, radius * math.sin(angle))
end

local attributes = string.format(
  '"POSITION":%d,"NORMAL":%d,"TEXCOORD_0":%d,"JOINTS_0":%d,"WEIGHTS_0":%d',
  attribute("VEC3", "f", function(limb, along, around)
    return on_tube(limb, LENGTH * along, around, RADIUS)
  end),
  attribute("VEC3", "f", function(limb, _, around) return on_tube(limb, 0, around, 1) end),
  attribute("VEC2", "f", function(_, along, around) return around, along end),
  attribute("VEC4", "I2", function(limb, along)
    local first = limb * chain + math.floor(along * (chain - 4))
    return first, first + 1, first + 2, first + 3
  end),
  attribute("VEC4", "f", function(_, along)
    local t = along * (chain - 4) % 1
    return (1 - t) / 4, (2 - t) / 4, (1 + t) / 4, t / 4
  end))

local indices = accessor("SCALAR", "I4", 6 * #ANGLES * (rings - 1) * AROUND, function(i)
  local quad, corner = i // 6, ({ 0, 2, 1, 1, 2, 3 })[i % 6 + 1]
  local ring = quad // AROUND
  return (ring + ring // (rings - 1) + corner // 2) * AROUND + (quad + corner % 2) % AROUND
end)

-- Each target swells the first limb, as a face's targets move only a part of a body.
local targets = join(counts.targets, function(target)
  return ('{"POSITION":%d}'):format(attribute("VEC3", "f", function(limb, along, around)
    return on_tube(limb, 0, around, limb == 0 and 0.03 * math.sin((3 + target) * along) or 0)
  end))
end)

local joints = #ANGLES * chain
local function offset(joint)
  return turned(joint // chain, 0, joint % chain > 0 and LENGTH / chain or 0, 0)
end

local nodes = join(joints, function(joint)
  local children = (joint + 1) % chain > 0 and (',"children":[%d]'):format(joint + 1) or ""
  return ('{"name":"joint%d"%s,"translation":[%f,%f,%f]}'):format(joint, children, offset(joint))
end)

local binds = accessor("MAT4", "f", joints, function(joint)
  local x, y = turned(joint // chain, 0, joint % chain * LENGTH / chain, 0)
  return 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, 0, 1
end)

local function time_of(key)
  return key / (counts.keys - 1)
end

local animations = join(counts.clips, function(clip)
  local times = accessor("SCALAR", "f", counts.keys, time_of)
  local samplers = join(joints, function(joint)
    local function rotation(key)
      local half = 0.5 / chain * math.sin(2 * math.pi * time_of(key) + clip + joint // chain)
      return 0, 0, math.sin(half), math.cos(half)
    end
    return ('{"input":%d,"output":%d},{"input":%d,"output":%d},{"input":%d,"output":%d}'):format(
      times, accessor("VEC3", "f", counts.keys, function() return offset(joint) end),
      times, accessor("VEC4", "f", counts.keys, rotation),
      times, accessor("VEC3", "f", counts.keys, function() return 1, 1, 1 end))
  end)
  local channels = join(3 * joints, function(i)
    local path = ({ "translation", "rotation", "scale" })[i % 3 + 1]
    return ('{"sampler":%d,"target":{"node":%d,"path":"%s"}}'):format(i, i // 3, path)
  end)
  return ('{"samplers":[%s],"channels":[%s]}'):format(samplers, channels)
end)

local json = ([[{"asset":{"version":"2.0"},"nodes":[%s,{"name":"body","mesh":0,"skin":0}],
"skins":[{"joints":[%s],"inverseBindMatrices":%d}],
"images":[{"uri":"skin.png"}],"textures":[{"source":0}],
"materials":[{"pbrMetallicRoughness":{"metallicFactor":0,"baseColorTexture":{"index":0}}}],
"meshes":[{"weights":[%s],
  "primitives":[{"material":0,"attributes":{%s},"indices":%d,"targets":[%s]}]}],
"animations":[%s],"accessors":[%s],"bufferViews":[%s],"buffers":[{"byteLength":%d}]}]]):format(
  nodes, join(joints, tostring), binds,
  join(counts.targets, function() return 1 / counts.targets end), attributes, indices, targets,
  animations, table.concat(accessors, ","), table.concat(views, ","), size)
json = json .. (" "):rep(-#json % 4)
io.write(("<c4I4I4I4c4"):pack("glTF", 2, 28 + #json + size, #json, "JSON"), json)
io.write(("<I4c4"):pack(size, "BIN"), table.concat(chunks))
