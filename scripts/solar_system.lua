-- A sun, planets, moons and a moon's moon, none of them to scale: manikin animate @solar_system

---@class Body
---@field name string
---@field radius number
---@field texture string
---@field day number seconds to turn once
---@field orbit? number its radius
---@field year? number seconds to go round; each divides the longest, so that the film loops
---@field phase? number the share of its year that has passed at the start
---@field tilt? number of its orbit, in degrees
---@field ring? number the radius of one, in its own radii
---@field moons? Body[]

local TILT = 32 -- of the whole, towards the eye
local DISTANCE = 21
local ORBIT_COLOR = { 0.3, 0.36, 0.5 }
local BLACK, WHITE = { 0, 0, 0 }, { 1, 1, 1 }

---@type Body
local SUN = {
    name = "sun", radius = 1.5, texture = "sun.jpg", day = 12,
    moons = {
        { name = "mercury", radius = 0.28, texture = "stone.jpg", day = 4,
          orbit = 2.5, year = 4, phase = 0.6, tilt = 7 },
        { name = "earth", radius = 0.62, texture = "earth.jpg", day = 2,
          orbit = 5, year = 8, phase = 0.13,
          moons = {
              { name = "moon", radius = 0.22, texture = "stone.jpg", day = 3,
                orbit = 1.3, year = 3, tilt = 10,
                moons = {
                    { name = "moonlet", radius = 0.08, texture = "mars.jpg", day = 1,
                      orbit = 0.45, year = 1 },
                } },
          } },
        { name = "mars", radius = 0.42, texture = "mars.jpg", day = 2,
          orbit = 7.4, year = 12, phase = 0.42, tilt = -3 },
        { name = "saturn", radius = 0.9, texture = "saturn.jpg", day = 1.5,
          orbit = 10.3, year = 24, phase = 0.94, ring = 2.1,
          moons = {
              { name = "titan", radius = 0.2, texture = "saturn.jpg", day = 4,
                orbit = 2.3, year = 4, phase = 0.3 },
          } },
    },
}

---@param body Body
local function material_of(body)
    local material = gr.material(body == SUN and BLACK or WHITE, BLACK, 1)
    material:set_texture(body.texture)
    material:set_emission(body == SUN and WHITE or BLACK)
    return material
end

--- Returns a node at the body's centre, with its moons.
---@param body Body
local function build(body)
    local node = gr.node(body.name)
    local globe = gr.mesh("sphere", body.name .. "_globe")
    globe:scale(body.radius, body.radius, body.radius)
    globe:spin("y", body.day)
    globe:set_material(material_of(body))
    node:add_child(globe)

    if body.ring then
        local ice = gr.material({ 0.6, 0.6, 0.6 }, BLACK, 1)
        ice:set_texture("ring.png")
        ice:set_emission({ 0.55, 0.55, 0.55 }) -- the sun only grazes it
        ice:set_opacity(1)
        local ring = gr.mesh("plane", body.name .. "_ring")
        ring:scale(2 * body.ring * body.radius, 1, 2 * body.ring * body.radius)
        ring:rotate("z", 18)
        ring:set_material(ice)
        node:add_child(ring)
    end

    for _, moon in ipairs(body.moons or {}) do
        local child = build(moon)
        child:spin("y", -moon.year, -(moon.phase or 0)) -- so that going round does not turn it
        child:translate(moon.orbit, 0, 0)
        child:spin("y", moon.year, moon.phase)
        child:rotate("z", moon.tilt or 0)
        child:show_orbit(ORBIT_COLOR)
        node:add_child(child)
    end
    return node
end

gr.background({ 0.03, 0.04, 0.08 })
gr.ambient({ 0.1, 0.1, 0.13 })
local root = build(SUN)
root:add_child(gr.light("sunshine", { 1.3, 1.25, 1.15 }))
root:rotate("x", TILT)
root:translate(0, 1, -DISTANCE)
return root
