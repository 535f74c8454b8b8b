-- One step of Catmull-Clark subdivision. It smooths the skin's weights along with its shape.

local Surface = require "surface"

--- Finds what surrounds each vertex: `faces` are their centres, and `edges` know their two ends
--- and the centres of the faces beside them.
local function neighbourhoods(cage, centres)
    local around = {}
    local function of(vertex)
        around[vertex] = around[vertex] or { faces = {}, edges = {}, edge_to = {} }
        return around[vertex]
    end
    for _, face in ipairs(cage.faces) do
        for i, corner in ipairs(face) do
            local from, to = corner.vertex, face[i % #face + 1].vertex
            if not of(from).edge_to[to] then
                local edge = { from, to, faces = {} }
                of(from).edge_to[to], of(to).edge_to[from] = edge, edge
                table.insert(of(from).edges, edge)
                table.insert(of(to).edges, edge)
            end
            table.insert(of(from).edge_to[to].faces, centres[face])
            table.insert(of(from).faces, centres[face])
        end
    end
    return around
end

local function edge_point(edge)
    local terms = { { edge[1], 1 }, { edge[2], 1 } }
    if #edge.faces == 2 then
        terms[3], terms[4] = { edge.faces[1], 1 }, { edge.faces[2], 1 }
    end
    return Surface.blend(terms)
end

local function vertex_point(vertex, around)
    local count, on_border = #around.edges, #around.edges > #around.faces
    local terms = { { vertex, on_border and 6 or count * (count - 2) } }
    for _, edge in ipairs(around.edges) do
        if not on_border or #edge.faces == 1 then
            table.insert(terms, { edge[1] == vertex and edge[2] or edge[1], 1 })
        end
    end
    for _, centre in ipairs(on_border and {} or around.faces) do
        table.insert(terms, { centre, 1 })
    end
    return Surface.blend(terms)
end

return function(cage)
    local centres = {}
    for _, face in ipairs(cage.faces) do
        local terms = {}
        for i, corner in ipairs(face) do
            terms[i] = { corner.vertex, 1 }
        end
        centres[face] = Surface.blend(terms)
    end
    local around, smooth = neighbourhoods(cage, centres), Surface.new()
    local function halfway(a, b)
        local point = edge_point(around[a.vertex].edge_to[b.vertex])
        return { point, (a.u + b.u) / 2, (a.v + b.v) / 2 }
    end
    for _, face in ipairs(cage.faces) do
        local u, v = 0, 0
        for _, corner in ipairs(face) do
            u, v = u + corner.u / #face, v + corner.v / #face
        end
        for i, corner in ipairs(face) do
            smooth:face(face.chart, {
                { vertex_point(corner.vertex, around[corner.vertex]), corner.u, corner.v },
                halfway(corner, face[i % #face + 1]),
                { centres[face], u, v },
                halfway(face[(i - 2) % #face + 1], corner),
            })
        end
    end
    return smooth
end
