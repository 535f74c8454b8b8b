-- The humanoid raises its right hand, waves, and lowers it again.

local P = { raise = 0.6, beat = 0.25, beats = 6, elbow_in = -85, elbow_out = -40, wrist = 22 }

---@param time number
local function at_rest(time)
    return {
        time = time,
        joints = {
            waist = { z = 0 },
            head = { y = 0, z = 0 },
            right_shoulder = { x = 0, z = -10 },
            right_elbow = 0,
            right_wrist = 0,
        },
    }
end

local keys = { at_rest(0) }
for beat = 0, P.beats do
    local is_in = beat % 2 == 0
    keys[#keys + 1] = {
        time = P.raise + beat * P.beat,
        joints = {
            waist = { z = -4 },
            head = { y = -8, z = 8 },
            right_shoulder = { x = -90, z = -100 },
            right_elbow = is_in and P.elbow_in or P.elbow_out,
            right_wrist = is_in and -P.wrist or P.wrist,
        },
    }
end
keys[#keys + 1] = at_rest(2 * P.raise + P.beats * P.beat)

return { name = "wave", keys = keys }
