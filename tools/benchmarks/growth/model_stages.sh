# shellcheck shell=sh
# Models in scripts and on stages, each count at one size and at ten times that.

# This is a skinned strip of 2,000 triangles, whose top follows a joint that the clip "bend" slides.
perl -e 'print pack "f<*", map { ($_ % 2, int($_ / 2) / 500, 0) } 0 .. 2001;
    print pack "f<*", map { (1 - $_ / 2001, $_ / 2001, 0, 0) } 0 .. 2001;
    print pack "C*", (0, 1, 0, 0) x 2002;
    print pack "f<*", 0, 1, 2,  0, 0, 0,  1, 0, 0,  0, 0, 0' >strip.bin
cat >strip.gltf <<'END'
{"asset": {"version": "2.0"}, "buffers": [{"uri": "strip.bin", "byteLength": 64112}],
 "bufferViews": [{"buffer": 0, "byteLength": 64112}],
 "accessors": [
  {"bufferView": 0, "byteOffset": 0, "count": 2002, "type": "VEC3", "componentType": 5126},
  {"bufferView": 0, "byteOffset": 24024, "count": 2002, "type": "VEC4", "componentType": 5126},
  {"bufferView": 0, "byteOffset": 56056, "count": 2002, "type": "VEC4", "componentType": 5121},
  {"bufferView": 0, "byteOffset": 64064, "count": 3, "type": "SCALAR", "componentType": 5126},
  {"bufferView": 0, "byteOffset": 64076, "count": 3, "type": "VEC3", "componentType": 5126}],
 "nodes": [{"mesh": 0, "skin": 0}, {"name": "foot", "children": [2]}, {"name": "top"}],
 "skins": [{"joints": [1, 2]}],
 "meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2}}]}],
 "animations": [{"name": "bend", "samplers": [{"input": 3, "output": 4}],
  "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}]}
END

cat >strips.lua <<'END'
local n, kind = gr.params.n, gr.params.kind
if kind == "copies" then
    local root = gr.node("root")
    for i = 1, n do
        local strip = gr.model("strip.gltf", "s" .. i)
        strip:attach("top", gr.mesh("cube", "c" .. i))
        root:add_child(strip)
    end
    return root
end

-- The camera sees the first 20 actors.
local stage = { actors = {}, schedule = {}, camera = { eye = { 4, 1, 12 }, target = { 4, 1, 0 } } }
for i = 0, (kind == "crowd" and n or 1) - 1 do
    local at = { 2 * (i % 5) + 100 * (i // 20), 0, -2 * (i // 5 % 4) }
    stage.actors["a" .. i] = { puppet = "strip.gltf", clip = "bend", offset = i / 7, at = at }
end
for i = 1, kind == "gestures" and n or 0 do
    stage.schedule[i] = table.concat({ "activity", "primitive", i, i + 1, "a0", "bend" }, "|")
end
return stage
END

for n in 20 100 1000; do
    row "Skinned actors with 20 in view, $n" \
        "manikin render strips.lua -D kind=crowd -D n=$n --size 256x256 -o out/a.png"
done
for n in 200 2000; do
    row "Copies of a model in a script, $n" "manikin inspect strips.lua -D kind=copies -D n=$n"
done
for n in 5000 50000; do
    row "Gestures that are own clips, $n" "manikin inspect strips.lua -D kind=gestures -D n=$n"
done
table 'Growth of models in scripts and on stages'
