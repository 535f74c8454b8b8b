local lift = 80
return {
    name = "kick",
    joints = { left_hip = -lift, left_knee = lift / 4, waist = -15, left_shoulder = { z = 75 } },
    orientation = { 0, 0.6, 0, 0.8 },
    camera = { azimuth = 40, elevation = 12 },
}
