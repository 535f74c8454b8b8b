local function stride(time, swing)
    return {
        time = time,
        joints = { left_hip = -swing, right_hip = swing, left_shoulder = swing },
        position = { 0, 0, 2 * time },
    }
end

return { loop = true, keys = { stride(0, 35), stride(0.5, -35), stride(1, 35) } }
