# shellcheck shell=sh
# The counts in scripts and stages, each at one size and at ten times that.

cat >counts.lua <<'END'
local n, root = gr.params.n, gr.node("root")
local function add(parent, node)
    parent:add_child(node)
    return node
end
local function joint(name) return gr.joint(name, { -30, 0, 30 }, { 0, 0, 0 }) end
local function each(action)
    for i = 1, n do action(i) end
end
local kinds = {}

function kinds.spins()
    local grain = gr.node("grain")
    each(function() add(root, grain):spin("y", 5) end)
end
function kinds.orbits()
    kinds.spins()
    local moon = gr.node("moon")
    moon:translate(2, 0, 0)
    each(function() add(root, moon):spin("y", 5) end)
    moon:show_orbit({ 1, 1, 1 })
end
function kinds.groups()
    each(function(i)
        add(root, gr.node("g" .. i)):translate(i, 0, 0)
        add(root, joint("j" .. i))
    end)
    root:spin("y", 5)
end
function kinds.unpickable()
    local at = add(root, gr.node("squashed"))
    at:scale(1, 2, 1)
    each(function(i)
        at = add(at, joint("j" .. i))
        add(root, gr.mesh("cube", "p" .. i))
    end)
end
function kinds.parts()
    local side = math.ceil(math.sqrt(n))
    each(function(i)
        local at = add(root, joint("j" .. i))
        at:translate(2 * (i % side), 2 * (i // side), 0)
        add(at, gr.mesh("cube", "p" .. i))
    end)
end
function kinds.wall()
    add(root, gr.mesh("wall" .. n, "wall"))
    each(function(i) add(root, joint("j" .. i)):translate(i, 0.5, -1) end)
end
function kinds.ids()
    each(function(i) gr.mesh("a_long_name_of_a_mesh_" .. i // 50, "spare") end)
end
function kinds.files()
    each(function(i) add(root, require("modules.m" .. i)) end)
end

add(root, gr.mesh("sphere", "ball"))
kinds[gr.params.kind]()
return root
END

cat >stages.lua <<'END'
local n = gr.params.n
local stage = { actors = { A = { puppet = "@humanoid" } }, gestures = {}, schedule = {} }
local function each(action)
    for i = 1, n do action(i) end
end
local function cue(...) stage.schedule[#stage.schedule + 1] = table.concat({ ... }, "|") end
local kinds = {}

function kinds.crowd()
    local side = math.ceil(math.sqrt(n))
    each(function(i)
        stage.actors["a" .. i] = { puppet = "@humanoid", at = { 4 * (i % side), 0, 4 * (i // side) } }
    end)
end
function kinds.template()
    local define, joints = { kind = "groups", n = 1 }, { j1 = 10 }
    stage.templates = { t = { puppet = "counts.lua", define = define, pose = { joints = joints } } }
    each(function(i)
        define["p" .. i] = i
        stage.actors["a" .. i] = { template = "t" }
    end)
end
function kinds.case()
    each(function(i)
        stage.gestures["Gesture" .. i] = "@wave"
        cue("activity", "primitive", i, i + 1, "A", "gesture" .. i)
    end)
end
function kinds.unknown()
    each(function(i)
        stage.gestures["Gesture" .. i] = "@wave"
        cue("activity", "primitive", i, i + 1, "A", "other" .. i)
    end)
end
function kinds.keys()
    local keys = {}
    stage.gestures.long = { keys = keys }
    each(function(i)
        keys[i] = { time = i - 1, position = { 0, i % 2, 0 } }
        cue("activity", "primitive", i, i + 1, "A", "long")
    end)
end
function kinds.hands()
    stage.actors.B = { puppet = "counts.lua", define = { kind = "groups", n = n } }
    each(function(i) cue("take", i, "B", "A", "g" .. i) end)
end

kinds[gr.params.kind]()
return stage
END

mkdir modules
awk 'BEGIN { for (i = 1; i <= 10000; i++) {
    file = "modules/m" i ".lua"; print "return gr.node(\"m\")" >file; close(file) } }'
for n in 2000 20000; do
    awk -v n=$n 'BEGIN { for (i = 0; i <= n; i++) printf "v %d 0 0\nv %d 1 0\n", i, i
        for (i = 1; i < 2 * n; i += 2) print "f", i, i + 2, i + 3, i + 1 }' >wall$n.obj
done

# Takes a label, the smaller count and a command.
scene_rows() {
    row "$1, $2" "manikin $3 -D n=$2"
    row "$1, ${2}0" "manikin $3 -D n=${2}0"
}
small='--camera fit --size 32x32 -o out/a.png'
scene_rows 'Spins on a shared node' 10000 "render counts.lua -D kind=spins $small"
scene_rows 'Orbits of a shared node' 200 "render counts.lua -D kind=orbits $small"
scene_rows 'Keypoints of actors' 120 \
    "render stages.lua -D kind=crowd --elevation 60 --spheres exact --keypoints out/k.json $small"
scene_rows 'Keypoints among parts' 2000 "render counts.lua -D kind=parts --keypoints out/k.json $small"
scene_rows 'Keypoints behind triangles' 2000 "render counts.lua -D kind=wall --keypoints out/k.json $small"
for n in 2000 20000; do
    row "Lint of unpickable joints, $n" \
        "sh -c 'manikin lint counts.lua -D kind=unpickable -D n=$n; test \$? = 1'"
done
scene_rows 'Parts of many mesh ids' 20000 'inspect counts.lua -D kind=ids'
scene_rows 'Required files' 1000 'inspect counts.lua -D kind=files'
scene_rows "A template's parameters and actors" 2000 'inspect stages.lua -D kind=template'
scene_rows 'Gestures in another letter case' 3000 'inspect stages.lua -D kind=case'
scene_rows 'Unknown gestures' 2000 'inspect stages.lua -D kind=unknown --idle-unknown'
scene_rows "A clip's keys and uses" 2000 'inspect stages.lua -D kind=keys'
scene_rows 'Nodes that take a prop' 3000 'inspect stages.lua -D kind=hands'
for n in 200 2000; do
    row "Arcs, $n" "manikin render counts.lua -D kind=groups -D n=$n --pass id $small \
--arcs $(seq -s, -f g%g $n)"
done
table 'Growth of scripts and stages'
