-- Functions of one number, for shapes, paint and motion alike.

local curves = {}

--- These two take turns, so that 0.25 is a right angle.
function curves.sin(turns)
    return math.sin(2 * math.pi * turns)
end

function curves.cos(turns)
    return math.cos(2 * math.pi * turns)
end

function curves.clamp(x, low, high)
    return x < low and low or x > high and high or x
end

--- Blends numbers or vectors.
function curves.mix(a, b, share)
    return a + (b - a) * share
end

--- Goes smoothly from 0 to 1 as x goes from `from` to `to`, either of which may be the larger.
function curves.ease(from, to, x)
    local t = (x - from) / (to - from)
    return t <= 0 and 0 or t >= 1 and 1 or t * t * (3 - 2 * t)
end

--- Raises to a power and keeps the sign. Powers below 1 turn a circle into a rounded square.
function curves.power(x, exponent)
    if math.abs(x) < 1e-9 then
        return 0
    end
    return x < 0 and -(-x) ^ exponent or x ^ exponent
end

--- Returns the point at t, from 0 to 1, of a Catmull-Rom spline through numbers or vectors.
function curves.spline(points, t)
    local along = t * (#points - 1)
    local i = curves.clamp(math.floor(along), 0, #points - 2) + 1
    local s, b, c = along - i + 1, points[i], points[i + 1]
    local a, d = points[i - 1] or b * 2 - c, points[i + 2] or c * 2 - b
    return b + (c - a + (a * 2 - b * 5 + c * 4 - d + ((b - c) * 3 + d - a) * s) * s) * (s / 2)
end

--- Evaluates keys of the form {time, value}. The curve is level at its ends, peaks and troughs.
function curves.keyed(keys, time)
    local function rate(i)
        return (keys[i + 1][2] - keys[i][2]) / (keys[i + 1][1] - keys[i][1])
    end
    local function slope(i)
        if i == 1 or i == #keys or rate(i - 1) * rate(i) <= 0 then
            return 0
        end
        return 2 / (1 / rate(i - 1) + 1 / rate(i))
    end
    local i = 1
    while i < #keys - 1 and time > keys[i + 1][1] do
        i = i + 1
    end
    local span = keys[i + 1][1] - keys[i][1]
    local t = curves.clamp((time - keys[i][1]) / span, 0, 1)
    return curves.mix(keys[i][2], keys[i + 1][2], curves.ease(0, 1, t))
        + span * t * (1 - t) * (slope(i) * (1 - t) - slope(i + 1) * t)
end

return curves
