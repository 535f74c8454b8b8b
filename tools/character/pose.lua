-- A pose: a rotation for each joint, the pelvis's shift from rest, and the weights of morph
-- targets. Limbs are described as if they were on the left; a `side` of "right" mirrors them.
-- Angles are in degrees, and whatever is left out is 0.

local Rotation = require "rotation"
local curves = require "curves"
local skeleton = require "skeleton"
local vector = require "vector"

local about, euler, joints = Rotation.about, Rotation.euler, skeleton.named
local x_axis, z_axis = vector(1, 0, 0), vector(0, 0, 1)
local along, above = skeleton.along_arm, skeleton.above_arm

local Pose = {}
Pose.__index = Pose

function Pose.new(shift)
    local pose = setmetatable({ shift = shift, rotations = {}, morphs = {} }, Pose)
    for _, joint in ipairs(skeleton.joints) do
        pose.rotations[joint.name] = Rotation.none
    end
    return pose
end

function Pose:turn(name, x, y, z)
    self.rotations[name] = euler(x, y, z)
end

--- Returns a joint's position and rotation in the root's space.
function Pose:locate(joint)
    if not joint.parent then
        return joint.position, Rotation.none
    end
    local position, rotation = self:locate(joint.parent)
    local offset = joint == joints.pelvis and joint.offset + self.shift or joint.offset
    return position + rotation:apply(offset), rotation * self.rotations[joint.name]
end

local function sided(side, value)
    return side == "left" and value or value:mirrored()
end

--- `raise` is outwards from hanging straight down, `swing` is forwards, and `twist` turns the palm
--- to the front. `elbow` and `curl` bend, and `wrist` tips the hand towards the thumb.
function Pose:arm(side, arm)
    local function set(name, rotation)
        self.rotations[side .. "_" .. name] = sided(side, rotation)
    end
    -- A twist is shared among the joints, since the skin would pinch if one took it all.
    local twist = -(arm.twist or 0)
    local shrug = 0.2 * (arm.raise - 30)
    set("collarbone", euler(0, -0.12 * (arm.swing or 0), shrug))
    set("shoulder", about(x_axis, -(arm.swing or 0))
        * about(z_axis, arm.raise - skeleton.arm_angle - shrug) * about(along, 0.66 * twist))
    set("elbow", about(along, 0.12 * twist) * about(above, -arm.elbow))
    set("wrist", about(along, 0.22 * twist) * about(above, -(arm.wrist or 0)))
    set("fingers", about(z_axis, -arm.curl))
    set("fingertips", about(z_axis, -1.1 * arm.curl))
    set("thumb", about(along, 0.7 * arm.curl) * about(above, 0.55 * arm.curl))
end

--- Puts a foot `out` and `forward` of its place at rest and `lift` above the ground, and bends the
--- leg to reach it. A positive `pitch` rolls it onto its toes and a negative one onto its heel, so
--- the sole neither slides nor sinks. `splay` turns the toes outwards. Pose the pelvis first.
function Pose:leg(side, foot)
    local pitch, lift = foot.pitch or 0, foot.lift or 0
    local pivot = pitch > 0 and joints.left_toes.position or skeleton.heel
    local rest, heading = joints.left_ankle.position, euler(0, foot.splay)
    local ankle = rest + vector(foot.out or 0, lift, foot.forward or 0)
        + heading:apply(pivot - rest + euler(pitch):apply(rest - pivot))

    local hip, pelvis = self:locate(joints[side .. "_hip"].parent)
    hip, pelvis = sided(side, hip), sided(side, pelvis)
    hip = hip + pelvis:apply(joints.left_hip.offset)
    local thigh, shin = joints.left_knee.offset, joints.left_ankle.offset
    local reach, upper, lower = (ankle - hip):length(), thigh:length(), shin:length()
    assert(reach < upper + lower, "a leg cannot reach its foot")

    -- The law of cosines places the knee, which points the way that the toes do.
    local down = (ankle - hip):unit()
    local drop = (reach ^ 2 + upper ^ 2 - lower ^ 2) / (2 * reach)
    local knee = hip + down * drop
        + down:cross(heading:apply(x_axis)):unit() * math.sqrt(upper ^ 2 - drop ^ 2)
    local hip_turn = Rotation.between(heading:apply(thigh), knee - hip) * heading
    local knee_turn = Rotation.between(hip_turn:apply(shin), ankle - knee) * hip_turn

    -- The toes lie flat on the ground, and straighten as the foot leaves it.
    local bend = math.max(pitch, 0) * curves.ease(0.12, 0, lift)
    self.rotations[side .. "_hip"] = sided(side, pelvis:inverse() * hip_turn)
    self.rotations[side .. "_knee"] = sided(side, hip_turn:inverse() * knee_turn)
    self.rotations[side .. "_ankle"] = sided(side, knee_turn:inverse() * heading * euler(pitch))
    self.rotations[side .. "_toes"] = euler(-bend)
end

return Pose
