-- The benchmark's figure as plain data, so that every renderer gets the same one: a body of five
-- ellipsoids, and five limbs of three hinged links with three ellipsoids each. The camera looks
-- from the origin down -z.

---@class Ellipsoid
---@field radii number[]
---@field at number[]
---@field color number[]

---@class Link
---@field name string
---@field at number[] in its parent
---@field turn number degrees about z, before its hinge turns about x
---@field parts Ellipsoid[]
---@field children Link[]

local LINK_LENGTH = 1.35

---@param index integer
---@return number[]
local function color(index)
    return { 0.35 + index % 3 * 0.3, 0.3 + index % 4 * 0.2, 0.9 - index % 5 * 0.15 }
end

---@type Link
local body = { name = "body", at = { 0, 0, -10 }, turn = 0, parts = {}, children = {} }

for limb = 1, 5 do
    local angle = math.rad(72 * limb)
    local out = { -math.sin(angle), math.cos(angle) }
    body.parts[limb] =
        { radii = { 1.1, 1.1, 0.8 }, at = { out[1] * 0.8, out[2] * 0.8, 0 }, color = color(limb) }

    local parent = body
    for depth = 1, 3 do
        local shade = color(3 * limb + depth)
        local link = {
            name = string.format("limb%d_%d", limb, depth),
            at = depth == 1 and { out[1] * 1.4, out[2] * 1.4, 0 } or { 0, LINK_LENGTH, 0 },
            turn = depth == 1 and 72 * limb or 0,
            parts = {
                { radii = { 0.5, 0.5, 0.5 }, at = { 0, 0, 0 }, color = color(depth) },
                { radii = { 0.5, 0.85, 0.45 }, at = { 0.36, 0.7, 0 }, color = shade },
                { radii = { 0.5, 0.85, 0.45 }, at = { -0.36, 0.7, 0 }, color = shade },
            },
            children = {},
        }
        parent.children[#parent.children + 1] = link
        parent = link
    end
end

return body
