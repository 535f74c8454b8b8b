-- A binary glTF file under construction. Indices start at 0, as glTF's do.

local Glb = {}
Glb.__index = Glb

-- Each type of component has glTF's code, a format for string.pack, and the number that stands
-- for 1 if it is normalised.
local components = {
    u8 = { 5121, "B" }, u16 = { 5123, "<I2" }, f32 = { 5126, "<f" },
    u8n = { 5121, "B", 255 }, i16n = { 5122, "<i2", 32767 }, u16n = { 5123, "<I2", 65535 },
}
local widths = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

Glb.vertices, Glb.indices = 34962, 34963 -- These are the targets of buffer views.

--- Rounds to a float that is exact, so that the last bits of a sine do not reach the file.
function Glb.rounded(x)
    return math.floor(x * 2 ^ 20 + 0.5) / 2 ^ 20
end

--- Keys are sorted, since Lua's order varies from run to run. No string here needs escaping.
local function json(value)
    if type(value) == "string" then
        return '"' .. value .. '"'
    elseif type(value) ~= "table" then
        return math.type(value) == "float" and ("%.9g"):format(value) or tostring(value)
    end
    local items = {}
    for key, item in pairs(value) do
        items[value[1] and key or #items + 1] = (value[1] and "" or json(key) .. ":") .. json(item)
    end
    if value[1] then
        return "[" .. table.concat(items, ",") .. "]"
    end
    table.sort(items)
    return "{" .. table.concat(items, ",") .. "}"
end

local function padded(bytes, filler)
    return bytes .. filler:rep(-#bytes % 4)
end

function Glb.new(document)
    return setmetatable({ document = document, binary = "" }, Glb)
end

--- Appends to one of the document's lists, and returns the index.
function Glb:add(list, item)
    self.document[list] = self.document[list] or {}
    table.insert(self.document[list], item)
    return #self.document[list] - 1
end

function Glb:view(bytes, target)
    local view = { buffer = 0, byteOffset = #self.binary, byteLength = #bytes, target = target }
    self.binary = self.binary .. padded(bytes, "\0")
    return self:add("bufferViews", view)
end

local function packed(component, numbers)
    local bytes, format, one = {}, components[component][2], components[component][3]
    for i, number in ipairs(numbers) do
        bytes[i] = format:pack(one and math.floor(number * one + 0.499) or Glb.rounded(number))
    end
    return table.concat(bytes)
end

local function described(shape, component, numbers)
    local width = widths[shape]
    local accessor = { type = shape, componentType = components[component][1],
        count = #numbers // width, normalized = components[component][3] and true }
    if component == "f32" and width <= 3 then
        accessor.min, accessor.max = {}, {}
        for i, number in ipairs(numbers) do
            local axis = (i - 1) % width + 1
            accessor.min[axis] = math.min(accessor.min[axis] or math.huge, Glb.rounded(number))
            accessor.max[axis] = math.max(accessor.max[axis] or -math.huge, Glb.rounded(number))
        end
    end
    return accessor
end

function Glb:accessor(shape, component, numbers, target)
    local accessor = described(shape, component, numbers)
    accessor.bufferView = self:view(packed(component, numbers), target)
    return self:add("accessors", accessor)
end

--- Adds vectors of which most are zero, and stores only the others.
function Glb:sparse_accessor(numbers)
    local accessor, indices, values = described("VEC3", "f32", numbers), {}, {}
    for i = 1, #numbers, 3 do
        if packed("f32", { table.unpack(numbers, i, i + 2) }):find("[^\0]") then
            table.insert(indices, i // 3)
            table.move(numbers, i, i + 2, #values + 1, values)
        end
    end
    local index_view = self:view(packed("u16", indices))
    accessor.sparse = {
        count = #indices,
        indices = { bufferView = index_view, componentType = components.u16[1] },
        values = { bufferView = self:view(packed("f32", values)) },
    }
    return self:add("accessors", accessor)
end

function Glb:bytes()
    self.document.buffers = { { byteLength = #self.binary } }
    local text = padded(json(self.document), " ")
    return ("<c4I4I4"):pack("glTF", 2, 28 + #text + #self.binary)
        .. ("<I4c4"):pack(#text, "JSON") .. text
        .. ("<I4c4"):pack(#self.binary, "BIN") .. self.binary
end

return Glb
