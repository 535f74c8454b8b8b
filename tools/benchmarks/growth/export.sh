# shellcheck shell=sh
# Exports of many parts, joints and keys.

cat >limbs.lua <<'END'
local root = gr.node("root")
for i = 1, tonumber(gr.params.count) do
    local joint = gr.joint("joint" .. i, { -90, 0, 90 }, { 0, 0, 0 })
    joint:rotate("z", i)
    joint:scale(1, 2, 1)
    joint:translate(i, 0, 0)
    local part = gr.mesh("cube", "part")
    part:set_material(gr.material({ 1 / i, 1, 1 }, { 0, 0, 0 }, 1))
    joint:add_child(part)
    root:add_child(joint)
end
return root
END
for format in glb obj stl; do
    for count in 1000 10000; do
        row "$count sheared parts" "manikin export limbs.lua -D count=$count -o out/a.$format"
    done
    table "Parts in a .$format"
done

cat >neck.lua <<'END'
local head = gr.joint("head", { -90, 0, 90 }, { 0, 0, 0 })
head:add_child(gr.mesh("cube", "skull"))
return head
END
cat >nods.lua <<'END'
local keys = {}
for i = 1, tonumber(gr.params.count) do
    keys[i] = { time = (i - 1) / 2, joints = { head = { x = i % 2 * 20 } } }
end
return { keys = keys }
END
for count in 200 2000; do
    row "$count keys" "manikin export neck.lua --clip nods.lua -D count=$count -o out/a.glb"
done
table 'Keys in an exported clip'
