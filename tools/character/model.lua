-- Puts the skeleton, the parts, the clips and the texture together as glTF.

local Glb = require "glb"
local atlas = require "atlas"
local skeleton = require "skeleton"

local function append(list, ...)
    table.move({ ... }, 1, select("#", ...), #list + 1, list)
end

local function xyz(point)
    return point.x, point.y, point.z
end

--- The joints are the first nodes, so a joint's index in the skin is also that of its node.
local function add_skeleton(glb)
    local indices, inverse_binds = {}, {}
    for _, joint in ipairs(skeleton.joints) do
        local node = { name = joint.name, translation = { xyz(joint.offset) } }
        append(indices, glb:add("nodes", node))
        append(inverse_binds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, xyz(joint.position * -1))
        append(inverse_binds, 1)
        if joint.parent then
            local parent = glb.document.nodes[joint.parent.index + 1]
            parent.children = parent.children or {}
            append(parent.children, joint.index)
        end
    end
    glb:add("skins", { joints = indices, skeleton = 0,
        inverseBindMatrices = glb:accessor("MAT4", "f32", inverse_binds) })
end

--- Appends a vertex's four strongest joints, with weights in 255ths that add up to exactly 1.
local function append_skinning(joints, weights, vertex)
    local strongest = {}
    for name, weight in pairs(vertex.weights) do
        append(strongest, { joint = skeleton.named[name].index, weight = Glb.rounded(weight) })
    end
    table.sort(strongest, function(a, b)
        return a.weight > b.weight or a.weight == b.weight and a.joint < b.joint
    end)
    local weight_left, shares_left = 0, 255
    for i = 1, math.min(#strongest, 4) do
        weight_left = weight_left + strongest[i].weight
    end
    for i = 1, 4 do
        local share = 0
        if shares_left > 0 then
            share = math.floor(shares_left * strongest[i].weight / weight_left + 0.5)
            weight_left, shares_left = weight_left - strongest[i].weight, shares_left - share
        end
        append(joints, share > 0 and strongest[i].joint or 0)
        append(weights, share / 255)
    end
end

--- Returns a part's vertices, split where the texture has seams, and its triangles' indices.
local function indexed(part)
    local vertices, indices = {}, {}
    for _, surface in ipairs(part) do
        local normals, known = surface:normals(), {}
        for a, b, c, chart in surface:triangles() do
            for _, corner in ipairs { a, b, c } do
                local point, x, y = corner.vertex, atlas.locate(chart, corner)
                local place = ("%.2f %.2f"):format(x + 1e-6, y + 1e-6)
                known[point] = known[point] or {}
                if not known[point][place] then
                    known[point][place] = #vertices
                    append(vertices, { point = point, normal = normals[point], x = x, y = y })
                end
                append(indices, known[point][place])
            end
        end
    end
    return vertices, indices
end

local function add_target(glb, vertices, name)
    local moves = {}
    for _, vertex in ipairs(vertices) do
        local point = vertex.point
        append(moves, xyz((point.morphs and point.morphs[name] or point) - point))
    end
    return { POSITION = glb:sparse_accessor(moves) }
end

--- Returns the index of the part's node.
local function add_part(glb, part)
    local vertices, indices = indexed(part)
    local positions, normals, places, joints, weights = {}, {}, {}, {}, {}
    for _, vertex in ipairs(vertices) do
        append(positions, xyz(vertex.point))
        append(normals, xyz(vertex.normal))
        append(places, vertex.x / atlas.size, vertex.y / atlas.size)
        append_skinning(joints, weights, vertex.point)
    end
    local primitive = {
        attributes = {
            POSITION = glb:accessor("VEC3", "f32", positions, Glb.vertices),
            NORMAL = glb:accessor("VEC3", "f32", normals, Glb.vertices),
            TEXCOORD_0 = glb:accessor("VEC2", "u16n", places, Glb.vertices),
            JOINTS_0 = glb:accessor("VEC4", "u8", joints, Glb.vertices),
            WEIGHTS_0 = glb:accessor("VEC4", "u8n", weights, Glb.vertices),
        },
        indices = glb:accessor("SCALAR", "u16", indices, Glb.indices),
        material = glb:add("materials", { name = part.name, pbrMetallicRoughness = {
            baseColorTexture = { index = 0 }, metallicFactor = 0,
            roughnessFactor = part.roughness or 0.9,
        } }),
    }
    local mesh = { name = part.name, primitives = { primitive } }
    if part.targets then
        mesh.extras, primitive.targets = { targetNames = part.targets }, {}
        for i, name in ipairs(part.targets) do
            primitive.targets[i] = add_target(glb, vertices, name)
        end
    end
    return glb:add("nodes", { name = part.name, mesh = glb:add("meshes", mesh), skin = 0 })
end

--- Returns a joint's keys as quaternions, or nil if the clip leaves it at rest.
local function rotation_keys(clip, joint)
    local keys, turns = {}, false
    for _, pose in ipairs(clip.poses) do
        local rotation = pose.rotations[joint.name]
        append(keys, rotation.axis.x, rotation.axis.y, rotation.axis.z, rotation.w)
        turns = turns or rotation.axis:length() > 1e-4
    end
    return turns and keys or nil
end

local function add_clip(glb, clip, face)
    local times, shifts, morphs = {}, {}, {}
    for i, pose in ipairs(clip.poses) do
        append(times, clip.duration * (i - 1) / clip.frames)
        append(shifts, xyz(skeleton.named.pelvis.offset + pose.shift))
        for _, name in ipairs(face.targets) do
            append(morphs, pose.morphs[name] or 0)
        end
    end
    local channels, samplers, input = {}, {}, glb:accessor("SCALAR", "f32", times)
    local function animate(node, path, output, own_input)
        append(channels, { sampler = #samplers, target = { node = node, path = path } })
        append(samplers, { input = own_input or input, output = output })
    end
    if clip.travel then
        animate(skeleton.named.root.index, "translation",
            glb:accessor("VEC3", "f32", { 0, 0, 0, 0, 0, clip.travel }),
            glb:accessor("SCALAR", "f32", { 0, clip.duration }))
    end
    animate(skeleton.named.pelvis.index, "translation", glb:accessor("VEC3", "f32", shifts))
    for _, joint in ipairs(skeleton.joints) do
        local keys = rotation_keys(clip, joint)
        if keys then
            animate(joint.index, "rotation", glb:accessor("VEC4", "i16n", keys))
        end
    end
    animate(face.node, "weights", glb:accessor("SCALAR", "u8n", morphs))
    glb:add("animations", { name = clip.name, channels = channels, samplers = samplers })
end

--- Returns the bytes of the file. A part is a list of surfaces, with a `name`, perhaps a
--- `roughness`, and, if it is the face, the names of its morph `targets`.
return function(parts, clips, png)
    local top, face = { 0 }, nil
    local glb = Glb.new {
        asset = { version = "2.0", generator = "Manikin's tools/character" },
        scene = 0,
        scenes = { { name = "character", nodes = top } },
        textures = { { source = 0 } },
    }
    glb:add("images", { mimeType = "image/png", bufferView = glb:view(png) })
    add_skeleton(glb)
    for _, part in ipairs(parts) do
        append(top, add_part(glb, part))
        face = part.targets and { node = top[#top], targets = part.targets } or face
    end
    for _, clip in ipairs(clips) do
        add_clip(glb, clip, face)
    end
    return glb:bytes()
end
