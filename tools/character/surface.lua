-- Skinned polygon surfaces, made of grids of points.
--
-- A point is a vector that may also have `weights` (by joint name), a `normal` and `morphs`
-- (positions, by target name). Points in the same place become one vertex, which is how a grid
-- closes into a tube or a ball, and how two grids join. A face is a list of corners, each with a
-- vertex and a place (u, v) on the face's chart of the atlas.

local skeleton = require "skeleton"
local vector = require "vector"

local Surface = {}
Surface.__index = Surface

--- `weights` are for the points that have none of their own.
function Surface.new(weights)
    return setmetatable({ faces = {}, vertex_at = {}, weights = weights }, Surface)
end

function Surface:vertex(point)
    local function rounded(x)
        return math.floor(x * 2 ^ 20 + 0.5)
    end
    local key = string.pack("i4i4i4", rounded(point.x), rounded(point.y), rounded(point.z))
    point.weights = point.weights or self.weights
    self.vertex_at[key] = self.vertex_at[key] or point
    return self.vertex_at[key]
end

--- Takes corners of the form {point, u, v}, anticlockwise from outside, and drops repeated points.
function Surface:face(chart, corners)
    local face = { chart = chart }
    for i, corner in ipairs(corners) do
        local vertex = self:vertex(corner[1])
        if vertex ~= self:vertex(corners[i % #corners + 1][1]) then
            table.insert(face, { vertex = vertex, u = corner[2], v = corner[3] })
        end
    end
    if #face >= 3 then
        table.insert(self.faces, face)
    end
    return face
end

--- Returns each row's v. It grows with distance, so that the texture is spread evenly.
local function row_heights(rows)
    local heights = { 0 }
    for j = 2, #rows do
        local sum, count = 0, 0
        for i, point in ipairs(rows[j]) do
            if point and rows[j - 1][i] then
                sum, count = sum + (point - rows[j - 1][i]):length(), count + 1
            end
        end
        heights[j] = heights[j - 1] + sum / count
    end
    for j = 1, #rows do
        heights[j] = heights[j] / heights[#rows]
    end
    return heights
end

--- Joins rows of points with quadrilaterals. Seen from outside, a row runs to the right and the
--- next row is above it. A point that is false or absent leaves a hole.
function Surface:grid(chart, rows)
    local v, columns = row_heights(rows), #rows[1] - 1
    for j = 1, #rows - 1 do
        for i = 1, columns do
            local a, b, c, d = rows[j][i], rows[j][i + 1], rows[j + 1][i + 1], rows[j + 1][i]
            local left, right = (i - 1) / columns, i / columns
            if a and b and c and d then
                self:face(chart, {
                    { a, left, v[j] }, { b, right, v[j] },
                    { c, right, v[j + 1] }, { d, left, v[j + 1] },
                })
            end
        end
    end
    return self
end

--- Adds a grid of `point_at(u, v)`, in which both numbers go from 0 to 1.
function Surface:sheet(chart, columns, row_count, point_at)
    local rows = {}
    for j = 0, row_count do
        rows[j + 1] = {}
        for i = 0, columns do
            rows[j + 1][i + 1] = point_at(i / columns, j / row_count)
        end
    end
    return self:grid(chart, rows)
end

local function mirrored(point)
    local twin = point:mirrored()
    twin.weights = {}
    for name, weight in pairs(point.weights) do
        twin.weights[skeleton.twin(name)] = weight
    end
    twin.normal = point.normal and point.normal:mirrored()
    twin.morphs = point.morphs and {}
    for name, position in pairs(point.morphs or {}) do
        twin.morphs[name] = position:mirrored()
    end
    return twin
end

--- Adds the right side to a left side. The two share their paint.
function Surface:mirror()
    for index = 1, #self.faces do
        local face, corners = self.faces[index], {}
        -- Starting at the same corner makes both sides split into the same triangles.
        for i = 1, #face do
            local corner = face[(1 - i) % #face + 1]
            corners[i] = { mirrored(corner.vertex), corner.u, corner.v }
        end
        self:face(face.chart, corners)
    end
    return self
end

--- Returns an iterator over the triangles, which gives three corners and a chart.
function Surface:triangles()
    return coroutine.wrap(function()
        for _, face in ipairs(self.faces) do
            for i = 2, #face - 1 do
                coroutine.yield(face[1], face[i], face[i + 1], face.chart)
            end
        end
    end)
end

--- Returns a table from each vertex to its smooth normal.
function Surface:normals()
    local normals = {}
    for _, face in ipairs(self.faces) do
        local area = (face[3].vertex - face[1].vertex):cross(face[#face].vertex - face[2].vertex)
        for _, corner in ipairs(face) do
            normals[corner.vertex] = (normals[corner.vertex] or vector(0, 0, 0)) + area:unit()
        end
    end
    for vertex, sum in pairs(normals) do
        normals[vertex] = vertex.normal or sum:unit()
    end
    return normals
end

--- Returns the mean of points and of their weights, given terms of the form {point, share}.
function Surface.blend(terms)
    local total, mean, weights = 0, vector(0, 0, 0), {}
    for _, term in ipairs(terms) do
        total = total + term[2]
    end
    for _, term in ipairs(terms) do
        local point, share = term[1], term[2] / total
        mean = mean + point * share
        for name, weight in pairs(point.weights) do
            weights[name] = (weights[name] or 0) + weight * share
        end
    end
    mean.weights = weights
    return mean
end

--- Returns the point, with its weights, at which a ray from inside leaves the surface.
function Surface:exit(origin, direction)
    for first, second, third in self:triangles() do
        local a, b, c = first.vertex - origin, second.vertex - origin, third.vertex - origin
        local on_a, on_b = direction:triple(b, c), direction:triple(c, a)
        local on_c = direction:triple(a, b)
        if math.min(on_a, on_b, on_c) >= 0 and a:triple(b, c) > 0 then
            return Surface.blend {
                { first.vertex, on_a }, { second.vertex, on_b }, { third.vertex, on_c },
            }
        end
    end
    error("the ray misses the surface")
end

return Surface
