-- The humanoid's head and shoulders.
local target = { 0, 2.25, -8.5 }
local distance, azimuth = 5.5, math.rad(20)

return {
    eye = {
        target[1] + distance * math.sin(azimuth),
        target[2] + 0.3,
        target[3] + distance * math.cos(azimuth),
    },
    target = target,
    fov = 28,
}
