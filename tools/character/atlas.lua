-- The one texture. Each piece of the figure asks for a rectangle of it, called a chart, and gives a
-- function that paints it. That function is told the point of the figure that a texel lands on, so
-- a pattern can run across seams.

local atlas = { size = 512 }
local margin = 3 -- Filtering reads this many texels around a chart's paint.
local cell = 16 -- A chart's width is a multiple of this.
local charts = {}

---@param paint fun(point: table, u: number, v: number): table an sRGB colour
function atlas.chart(width, height, paint)
    table.insert(charts, { width = width, height = height, paint = paint, order = #charts })
    return charts[#charts]
end

function atlas.plain(color)
    return atlas.chart(16, 16, function()
        return color
    end)
end

--- Places the charts, tallest first, each as near the top as it can go. Call it once all exist.
function atlas.pack()
    table.sort(charts, function(a, b)
        return a.height > b.height or a.height == b.height and a.order < b.order
    end)
    local filled = {} -- This is how far down each column of cells is taken.
    for column = 1, atlas.size // cell do
        filled[column] = 0
    end
    for _, chart in ipairs(charts) do
        local columns = chart.width // cell
        for first = 1, #filled - columns + 1 do
            local y = math.max(table.unpack(filled, first, first + columns - 1))
            if y < (chart.y or math.huge) then
                chart.x, chart.y = (first - 1) * cell, y
            end
        end
        assert(chart.y + chart.height <= atlas.size, "the atlas is full")
        for column = 1, columns do
            filled[chart.x // cell + column] = chart.y + chart.height
        end
    end
end

--- Returns the place of a face's corner in the texture, in texels from the top left.
function atlas.locate(chart, corner)
    return chart.x + margin + corner.u * (chart.width - 2 * margin),
        chart.y + margin + (1 - corner.v) * (chart.height - 2 * margin)
end

local function encoded(color)
    local function byte(x)
        return math.floor(math.min(math.max(x, 0), 255) + 0.499)
    end
    return string.char(byte(color.x), byte(color.y), byte(color.z))
end

--- Paints the texels of a triangle that are still bare, and adds them to the list `painted`.
local function paint_triangle(texels, painted, a, b, c, chart)
    local ax, ay = atlas.locate(chart, a)
    local bx, by = atlas.locate(chart, b)
    local cx, cy = atlas.locate(chart, c)
    local area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
    for y = math.floor(math.min(ay, by, cy)), math.floor(math.max(ay, by, cy)) do
        for x = math.floor(math.min(ax, bx, cx)), math.floor(math.max(ax, bx, cx)) do
            local dx, dy, index = x + 0.5 - ax, y + 0.5 - ay, y * atlas.size + x + 1
            local s = (dx * (cy - ay) - dy * (cx - ax)) / area
            local t = (dy * (bx - ax) - dx * (by - ay)) / area
            local r = 1 - s - t
            if not texels[index] and math.min(r, s, t) >= -1e-9 then
                texels[index] = encoded(chart.paint(a.vertex * r + b.vertex * s + c.vertex * t,
                    a.u * r + b.u * s + c.u * t, a.v * r + b.v * s + c.v * t))
                table.insert(painted, { x, y, chart })
            end
        end
    end
end

--- Spreads the paint outwards until every chart is full, so that no seam shows the background.
local function spread(texels, painted)
    local steps = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
    for _, texel in ipairs(painted) do -- The list grows during the loop.
        local chart, color = texel[3], texels[texel[2] * atlas.size + texel[1] + 1]
        for _, step in ipairs(steps) do
            local x, y = texel[1] + step[1], texel[2] + step[2]
            if not texels[y * atlas.size + x + 1] and x >= chart.x and x < chart.x + chart.width
                and y >= chart.y and y < chart.y + chart.height then
                texels[y * atlas.size + x + 1] = color
                table.insert(painted, { x, y, chart })
            end
        end
    end
end

--- Returns the texture as a binary PPM file.
function atlas.paint(parts)
    local texels, painted = {}, {}
    for _, part in ipairs(parts) do
        for _, surface in ipairs(part) do
            for a, b, c, chart in surface:triangles() do
                paint_triangle(texels, painted, a, b, c, chart)
            end
        end
    end
    spread(texels, painted)
    for index = 1, atlas.size * atlas.size do
        texels[index] = texels[index] or "\128\96\80"
    end
    return ("P6\n%d %d\n255\n"):format(atlas.size, atlas.size) .. table.concat(texels)
end

return atlas
