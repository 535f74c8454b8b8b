-- Usage: lua5.3 main.lua texture           prints @character's texture as PPM
--        lua5.3 main.lua model <PNG        prints @character as binary glTF, with that texture
-- tools/assets runs both, and turns the PPM into a PNG in between.
--
-- Each part listed below is a file that shapes, weights and paints it. skeleton.lua has the joints
-- and clips.lua the motion. The other files are the tools that these use.

package.path = arg[0]:gsub("main%.lua$", "?.lua")

local atlas = require "atlas"

local parts = {}
for i, name in ipairs {
    "head", "hair", "sweater", "hands", "trousers", "boots", "scarf", "hat", "backpack",
} do
    parts[i] = require(name)
end
atlas.pack()

if arg[1] == "texture" then
    io.write(atlas.paint(parts))
elseif arg[1] == "model" then
    local model, clips = require "model", require "clips"
    local png = io.read("a")
    assert(png:sub(2, 4) == "PNG", "the standard input is not a PNG file")
    io.write(model(parts, clips, png))
else
    io.stderr:write("Usage: lua5.3 main.lua texture|model\n")
    os.exit(2)
end
