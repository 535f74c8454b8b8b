-- The clips. Each is a function from its phase, between 0 and 1, to a pose, and each is a loop.
-- The walk and the run also carry the root forwards, by `travel` metres a lap.

local Pose = require "pose"
local curves = require "curves"
local add_springs = require "springs"
local vector = require "vector"

local sin, cos, ease, mix, keyed = curves.sin, curves.cos, curves.ease, curves.mix, curves.keyed

-- The right side is half a lap behind the left.
local sides = { { "left", 0 }, { "right", 0.5 } }

local function blink(phase, start, length)
    return keyed({ { 0, 0 }, { 1 / 3, 1 }, { 1, 0 } }, (phase - start) / length)
end

--- The clips that stay in one place all start from the same stance, so that one can follow another.
local function stand(pose, lift, pitch)
    for _, side in ipairs(sides) do
        pose:leg(side[1], { out = 0.004, splay = 8, lift = lift, pitch = pitch })
    end
end

local relaxed = { raise = 17, swing = -3, elbow = 16, curl = 24 }
local standing_height = -0.007

local function idle(phase)
    local sway, breath = sin(phase), 0.5 - 0.5 * cos(2 * phase)
    local look = keyed({ { 0.12, 0 }, { 0.27, 1 }, { 0.45, 0.9 }, { 0.62, -0.5 }, { 0.8, -0.45 },
        { 1, 0 } }, phase)
    local pose = Pose.new(vector(0.018 * sway, standing_height - 0.004 * sway ^ 2, 0))
    pose:turn("pelvis", 0, 2 * sway, 2.5 * sway)
    pose:turn("waist", 0, 0, -2.5 * sway)
    pose:turn("chest", -2 * breath, 3 * look, -1.5 * sway)
    pose:turn("neck", breath, 4 * look, 0)
    pose:turn("head", 0, 10 * look, -3 * look)
    for _, side in ipairs(sides) do
        pose:arm(side[1], { raise = relaxed.raise + 2 * breath, elbow = relaxed.elbow + 4 * breath,
            swing = relaxed.swing + 2 * sin(phase + side[2]), curl = relaxed.curl + 5 * breath })
    end
    stand(pose)
    pose.morphs.blink = blink(phase, 30 / 60, 3 / 60)
    return pose
end

--- Returns the foot's place in a gait. It is planted from phase 0 to `gait.contact`, and meanwhile
--- moves back under the body exactly as fast as the root travels.
local function step(gait, phase)
    local swing = math.max(phase - gait.contact, 0) / (1 - gait.contact)
    return {
        forward = gait.landing + gait.travel * (keyed(gait.advance, swing) - phase),
        lift = keyed(gait.lift, swing), pitch = keyed(gait.pitch, phase), out = -0.026, splay = 4,
    }
end

local walking = {
    travel = 0.95, contact = 0.6, landing = 0.25,
    advance = { { 0, 0 }, { 0.5, 0.52 }, { 0.8, 0.9 }, { 1, 1 } },
    lift = { { 0, 0 }, { 0.35, 0.045 }, { 0.75, 0.022 }, { 1, 0 } },
    pitch = { { 0, -20 }, { 0.125, 0 }, { 0.32, 0 }, { 0.5, 24 }, { 0.66, 52 }, { 0.86, 0 },
        { 1, -20 } },
}

local function walk(phase)
    local pose = Pose.new(vector(0.014 * sin(phase), -0.022 - 0.012 * cos(2 * phase - 0.14), 0))
    pose:turn("pelvis", 2, -7 * cos(phase), 3 * sin(phase + 0.05))
    pose:turn("waist", 1, 6 * cos(phase - 0.02), -3 * sin(phase + 0.03))
    pose:turn("chest", cos(2 * phase - 0.2), 7 * cos(phase - 0.04), -sin(phase))
    pose:turn("neck", -1, -3 * cos(phase - 0.04), 0)
    pose:turn("head", -2 + 1.5 * cos(2 * phase - 0.35), -2 * cos(phase - 0.06),
        1.5 * sin(phase - 0.1))
    for _, side in ipairs(sides) do
        local own = (phase + side[2]) % 1
        pose:leg(side[1], step(walking, own))
        pose:arm(side[1], { raise = 18, swing = -4 - 22 * cos(own - 0.03), curl = 32,
            elbow = 24 - 12 * cos(own - 0.11), wrist = -9 * cos(own - 0.2) })
    end
    return pose
end

local running = {
    travel = 1.62, contact = 1 / 3, landing = 0.21,
    advance = { { 0, 0 }, { 0.2, 0.13 }, { 0.5, 0.48 }, { 0.8, 0.89 }, { 1, 1 } },
    lift = { { 0, 0 }, { 0.12, 0.11 }, { 0.36, 0.24 }, { 0.72, 0.1 }, { 0.9, 0.035 }, { 1, 0 } },
    pitch = { { 0, -8 }, { 1 / 18, 0 }, { 0.14, 0 }, { 1 / 3, 58 }, { 0.52, 100 }, { 0.78, 34 },
        { 0.94, -10 }, { 1, -8 } },
}

local function run(phase)
    local pose = Pose.new(vector(0.008 * sin(phase + 0.1),
        -0.04 - 0.032 * cos(2 * phase - 0.28), 0.02))
    pose:turn("pelvis", 11, -9 * cos(phase + 0.1), 3 * sin(phase + 0.1))
    pose:turn("waist", 5, 10 * cos(phase + 0.09), -3 * sin(phase + 0.1))
    pose:turn("chest", 1 + 2.5 * cos(2 * phase - 0.4), 12 * cos(phase + 0.07), 0)
    pose:turn("neck", -5, -6 * cos(phase + 0.07), 0)
    pose:turn("head", -7 + 2.5 * cos(2 * phase - 0.55), -5 * cos(phase + 0.05), 0)
    for _, side in ipairs(sides) do
        local own = (phase + side[2]) % 1
        pose:leg(side[1], step(running, own))
        pose:arm(side[1], { raise = 22, swing = -6 - 42 * cos(own + 0.08), twist = 14, curl = 68,
            elbow = 80 - 16 * cos(own), wrist = -8 * cos(own - 0.1) })
    end
    pose.morphs.smile = 0.45
    return pose
end

local function wave(phase)
    --- Returns how far the greeting is under way, for a joint that lags behind the shoulder.
    local function greeting(lag)
        return keyed({ { 0.02, 0 }, { 0.19, 1.04 }, { 0.26, 1 }, { 0.74, 1 }, { 0.96, 0 } },
            phase - lag)
    end
    local function flap(lag)
        return sin(5 * (phase - lag)) * ease(0.14, 0.26, phase) * ease(0.84, 0.7, phase)
    end
    local body, head = greeting(0), greeting(0.03)
    local pose = Pose.new(vector(0.022 * body, standing_height - 0.005 * body, 0))
    pose:turn("pelvis", 0, -3 * body, 3.5 * body)
    pose:turn("waist", 0, 0, -4 * body)
    pose:turn("chest", -2 * body, 3 * body, -4 * body + 0.7 * flap(0.02))
    pose:turn("neck", 0, 0, -head)
    pose:turn("head", -2 * head, 0, -4 * head + 0.8 * flap(0.05))
    pose:arm("right", {
        raise = mix(relaxed.raise, 90, body) + 4 * flap(-0.02),
        swing = mix(relaxed.swing, 14, body),
        twist = 88 * greeting(-0.01),
        elbow = mix(relaxed.elbow, 62, greeting(-0.01)) + 18 * flap(0),
        wrist = 16 * flap(0.035),
        curl = mix(relaxed.curl, -4, body),
    })
    pose:arm("left", { raise = relaxed.raise + 7 * head, swing = relaxed.swing - 4 * head,
        elbow = relaxed.elbow + 8 * head, curl = relaxed.curl })
    stand(pose)
    pose.morphs.smile = ease(0.04, 0.2, phase) * ease(0.98, 0.8, phase)
    return pose
end

local function jump(phase)
    local takeoff, landing, height = 0.325, 0.65, 0.33 -- Gravity gives this height in 0.52 s.
    local flight = curves.clamp((phase - takeoff) / (landing - takeoff), 0, 1)
    local arc = 4 * height * flight * (1 - flight)
    -- On the ground the pelvis moves fastest at the takeoff and the landing, as it does in the air.
    local push, absorb = (takeoff - phase) / 0.09, (phase - landing) / 0.09
    local bent = phase < takeoff and ease(0.02, 0.23, phase) * (1 - math.max(1 - push, 0) ^ 2)
        or phase > landing and ease(0.98, 0.74, phase) * (1 - math.max(1 - absorb, 0) ^ 2) or 0
    local tiptoe = ease(0.1, 0.3, phase) * ease(0.9, 0.7, phase)
    local pose = Pose.new(vector(0, standing_height + 0.018 * tiptoe ^ 4 * (1 - bent) - 0.15 * bent
        + arc, -0.055 * bent))
    local function lean(lag)
        return keyed({ { 0.02, 0 }, { 0.23, 1 }, { 0.37, -0.2 }, { 0.55, -0.1 }, { 0.66, 0.2 },
            { 0.76, 0.85 }, { 0.95, 0 } }, phase - lag)
    end
    pose:turn("pelvis", 16 * lean(0), 0, 0)
    pose:turn("waist", 9 * lean(0.01), 0, 0)
    pose:turn("chest", 7 * lean(0.02), 0, 0)
    pose:turn("head", 14 * lean(0.045) - 24 * lean(0), 0, 0)
    for _, side in ipairs(sides) do
        pose:arm(side[1], {
            raise = keyed({ { 0.24, relaxed.raise }, { 0.46, 112 }, { 0.58, 104 }, { 0.76, 28 },
                { 1, relaxed.raise } }, phase),
            swing = keyed({ { 0, relaxed.swing }, { 0.22, -48 }, { 0.36, 38 }, { 0.52, 0 },
                { 0.75, 26 }, { 0.92, -7 }, { 1, relaxed.swing } }, phase),
            elbow = relaxed.elbow + keyed({ { 0.22, 0 }, { 0.36, 34 }, { 0.5, 4 }, { 0.8, 26 },
                { 1, 0 } }, phase),
            twist = 60 * ease(0.3, 0.46, phase) * ease(0.76, 0.56, phase),
            curl = relaxed.curl * (1 - sin(flight / 2)),
        })
    end
    stand(pose, arc + 0.13 * sin(flight / 2) ^ 2, keyed({ { 0.2625, 0 }, { takeoff, 36 },
        { 0.45, 48 }, { landing, 34 }, { 0.7125, 0 } }, phase))
    pose.morphs.smile = ease(0.26, 0.4, phase) * ease(0.72, 0.58, phase)
    pose.morphs.blink = blink(phase, 0.675, 0.15)
    return pose
end

local clips = {
    { name = "idle", duration = 4, frames = 60, pose_at = idle },
    { name = "walk", duration = 1, frames = 40, pose_at = walk, travel = walking.travel },
    { name = "run", duration = 0.66, frames = 36, pose_at = run, travel = running.travel },
    { name = "wave", duration = 2.4, frames = 48, pose_at = wave },
    { name = "jump", duration = 1.6, frames = 80, pose_at = jump },
}

for _, clip in ipairs(clips) do
    clip.poses = {}
    for i = 1, clip.frames do
        clip.poses[i] = clip.pose_at((i - 1) / clip.frames)
    end
    add_springs(clip.poses, clip.duration / clip.frames)
    table.insert(clip.poses, clip.poses[1])
end

return clips
