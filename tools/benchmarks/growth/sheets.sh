# shellcheck shell=sh
# Each pair of rows gives a sheet ten times as much of one thing.

cat >joints.lua <<'END'
local root = gr.node("root")
root:add_child(gr.mesh("cube", "body"))
for i = 1, gr.params.joints do
    root:add_child(gr.joint("j" .. i, { -10, 0, 10 }, { 0, 0, 0 }))
end
return root
END
cat >nodes.lua <<'END'
local root, twig, leaf = gr.node("root"), gr.node("twig"), gr.node("leaf")
root:add_child(gr.mesh("cube", "body"))
for _ = 1, 100 do
    twig:add_child(leaf)
    root:add_child(twig)
end
return root
END
tiny='--cell 4x4 --aa 1 --jobs 1'

for n in 20 200; do
    mkdir -p "class$n"
    for i in $(seq "$n"); do cp nodes.lua "class$n/$i.lua"; done
    row "A gallery of $n puppets" "manikin sheet $(seq -s ' ' -f "class$n/%g.lua" "$n") $tiny -o out/s.png"
done
for n in 50 500; do
    row "A sweep of $n joints" "manikin sheet joints.lua -D joints=$n --sweep $tiny -o out/s.png"
done
for n in 300 3000; do
    seq -f '{"name": "%g"}' "$n" >"poses$n.jsonl"
    row "$n poses, with an atlas" \
        "manikin sheet joints.lua -D joints=1 --poses poses$n.jsonl $tiny -o out/s.png --atlas out/s.json"
done
for n in 300 3000; do
    row "$n views, as frames" "manikin sheet joints.lua -D joints=1 --views $n $tiny --frames out"
done
table 'Growth of sheets'
