-- The joints, and where they are at rest. The figure faces +z, its left is +x, and a unit is a
-- metre. No joint is turned at rest, so each has the world's axes.

local vector = require "vector"

local skeleton = { joints = {}, named = {}, arm_angle = 42, upper_arm = 0.215, forearm = 0.195 }

local angle = math.rad(skeleton.arm_angle)
skeleton.along_arm = vector(math.sin(angle), -math.cos(angle), 0)
skeleton.above_arm = vector(math.cos(angle), math.sin(angle), 0)

--- Returns a point by its distance down the left arm, above the arm's axis, and in front of it.
function skeleton.on_arm(along, above, front)
    return vector(0.145, 1.105, front or 0) + skeleton.along_arm * along
        + skeleton.above_arm * (above or 0)
end

--- The same, measured from the wrist. The palm faces down and the thumb points forwards.
function skeleton.on_hand(along, above, front)
    return skeleton.on_arm(skeleton.upper_arm + skeleton.forearm + along, above, front)
end

--- Returns the name of a left joint's twin. Any other joint is its own.
function skeleton.twin(name)
    return (name:gsub("^left_", "right_"))
end

local function add(name, parent, position)
    local joint = { name = name, parent = skeleton.named[parent], position = position }
    joint.offset = parent and position - joint.parent.position or position
    joint.index = #skeleton.joints
    table.insert(skeleton.joints, joint)
    skeleton.named[name] = joint
    if skeleton.twin(name) ~= name then
        add(skeleton.twin(name), skeleton.twin(parent), position:mirrored())
    end
end

add("root", nil, vector(0, 0, 0))
add("pelvis", "root", vector(0, 0.76, 0))
add("waist", "pelvis", vector(0, 0.85, 0))
add("chest", "waist", vector(0, 0.98, 0))
add("neck", "chest", vector(0, 1.17, -0.005))
add("head", "neck", vector(0, 1.25, -0.005))
add("left_collarbone", "chest", vector(0.035, 1.115, 0))
add("left_shoulder", "left_collarbone", skeleton.on_arm(0))
add("left_elbow", "left_shoulder", skeleton.on_arm(skeleton.upper_arm))
add("left_wrist", "left_elbow", skeleton.on_hand(0))
add("left_thumb", "left_wrist", skeleton.on_hand(0.03, -0.004, 0.026))
add("left_fingers", "left_wrist", skeleton.on_hand(0.085))
add("left_fingertips", "left_fingers", skeleton.on_hand(0.122, -0.003))
add("left_hip", "pelvis", vector(0.082, 0.72, 0))
add("left_knee", "left_hip", vector(0.094, 0.415, 0.008))
add("left_ankle", "left_knee", vector(0.106, 0.11, 0))
add("left_toes", "left_ankle", vector(0.106, 0.012, 0.095))

-- These carry what swings loose.
add("left_braid", "head", vector(0.142, 1.315, -0.075))
add("pompom", "head", vector(0, 1.6, -0.1))
add("scarf_end", "chest", vector(0.04, 1.13, 0.105))
add("pack", "chest", vector(0, 1.11, -0.11))

--- The foot rolls on this edge of the sole when the toes are up.
skeleton.heel = vector(0.106, 0, -0.072)

return skeleton
