-- Laced boots, and the striped socks above them.

local Surface = require "surface"
local atlas = require "atlas"
local curves = require "curves"
local paint = require "paint"
local shapes = require "shapes"
local skeleton = require "skeleton"
local vector = require "vector"

local sin, cos, ease = curves.sin, curves.cos, curves.ease
local over, within = paint.over, paint.within
local toes = skeleton.named.left_toes.position

local boot_chart = atlas.chart(160, 128, function(point)
    local x, y, z = math.abs(point.x - toes.x), point.y, point.z
    if y < 0.029 then
        return over(paint.cream, paint.leather_dark, ease(0.012, 0.009, y))
    end
    local toe_cap, heel = z - 0.112 + x * x * 4, paint.hypot(z + 0.08, y - 0.03) - 0.065
    local color = paint.shade(paint.leather, 0.22 * math.max(ease(-0.002, 0.002, toe_cap),
        ease(0.002, -0.002, heel)) + 0.35 * ease(0.042, 0.03, y))
    color = over(color, paint.brass,
        0.6 * math.max(paint.stitches(toe_cap + 0.007, x - y), paint.stitches(heel - 0.006, y - z)))
    color = over(color, paint.leather_dark, ease(0.163, 0.167, y))
    local up_the_tongue = y - z
    if z > 0 and y > 0.07 and up_the_tongue > 0.002 and y < 0.163 then
        local lace = paint.repeated(up_the_tongue + 0.008, 0.034)
        color = over(color, paint.leather_dark, within(x, 0.017, 0.002))
        color = over(color, paint.brass, within(paint.hypot(x - 0.026, lace * 0.7), 0.006, 0.002))
        color = over(color, paint.cream, within(x, 0.025, 0.002) * within(lace, 0.005, 0.002))
    end
    return color
end)

local sock_chart = atlas.chart(16, 64, function(point)
    local stripe = within(paint.repeated(point.y, 0.026), 0.0065, 0.0012)
    return paint.shade(over(paint.cream, paint.red, stripe), 0.3 * ease(0.225, 0.255, point.y))
end)

--- The foot turns at the ankle, but the boot's shaft stays with the shin.
local function weighted(point)
    local shin, tip = ease(0.09, 0.17, point.y), ease(toes.z - 0.035, toes.z + 0.01, point.z)
    return shapes.weighted(point, {
        left_knee = shin, left_ankle = (1 - shin) * (1 - tip), left_toes = (1 - shin) * tip,
    })
end

-- Each ring is a height, a half width, a front and a back. The first closes the sole.
local heel = skeleton.heel.z
local boot = shapes.rings({
    { 0, 0, toes.z, toes.z },
    { 0, 0.057, 0.176, heel + 0.003 },
    { 0.005, 0.062, 0.182, heel },
    { 0.026, 0.062, 0.182, heel },
    { 0.031, 0.057, 0.176, heel + 0.004 },
    { 0.056, 0.058, 0.174, heel + 0.002 },
    { 0.079, 0.054, 0.15, heel + 0.006 },
    { 0.093, 0.05, 0.098, heel + 0.012 },
    { 0.118, 0.048, 0.062, heel + 0.018 },
    { 0.162, 0.052, 0.056, heel + 0.016 },
    { 0.172, 0.058, 0.062, heel + 0.01 },
    { 0.186, 0.054, 0.058, heel + 0.014 },
    { 0.184, 0.036, 0.04, heel + 0.032 },
}, 16, function(ring, u)
    local forwards = -curves.power(cos(u), 0.85)
    local width = ring[2] * (1 + 0.12 * forwards * ease(0.12, 0.06, ring[1]))
    return weighted(vector(toes.x - width * curves.power(sin(u), 0.8), ring[1],
        curves.mix(ring[4], ring[3], 0.5 + 0.5 * forwards)))
end)

local sock = shapes.rings({ { 0.17, 0.041 }, { 0.27, 0.048 } }, 12, function(ring, u)
    return weighted(vector(0.103 + ring[2] * sin(u), ring[1], 0.002 + ring[2] * cos(u)))
end)

return {
    name = "boots",
    roughness = 0.6,
    Surface.new():grid(boot_chart, boot):grid(sock_chart, sock):mirror(),
}
