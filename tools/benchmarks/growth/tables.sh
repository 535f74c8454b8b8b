# shellcheck shell=sh
# Growth of tables, clips, logs and sessions. Each second row has ten times the input of its first.

# Only the first `parts` joints have a part, so that drawing does not hide the cost being measured.
cat >joints.lua <<'END'
local root = gr.node("root")
local white = gr.material({ 1, 1, 1 }, { 0, 0, 0 }, 1)
local parts = gr.params.parts or 1
local side = math.ceil(math.sqrt(parts))
for i = 1, gr.params.joints do
    local joint = gr.joint("joint_" .. i, { -90, 0, 90 }, { 0, 0, 0 })
    joint:translate(2 * (i % side), 2 * (i // side), 0)
    if i <= parts then
        local part = gr.mesh("cube", "part_" .. i)
        part:set_material(white)
        joint:add_child(part)
    end
    root:add_child(joint)
end
return root
END

# numbered COUNT FORMAT: prints the format for each number, which it may use twice.
numbered() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i }'
}

one_cell="--cell 8x8 --jobs 1 --frames out --quiet"

for n in 1600 16000; do
    { numbered "$n" 'JOINT %d,' && echo name && numbered "$n" '100,' && echo a; } >"wide$n.csv"
    row "$n columns, all out of range" "manikin sheet joints.lua -D joints=$n --poses wide$n.csv $one_cell"
done
table "A table's columns"

for n in 4000 40000; do
    { printf 'name,joint_1\r' && numbered "$n" 'pose %300d,10\r'; } >"cr$n.csv"
    row "$n rows" "manikin sheet joints.lua -D joints=1 --poses cr$n.csv --shard 1/1000 $one_cell"
done
table "A table with CR line ends"

for n in 3 30; do
    { printf '[{},' && head -c "${n}000000" /dev/zero | tr '\0' ' ' && echo '{}]'; } >"line$n.json"
    row "$n MB" "manikin sheet joints.lua -D joints=1 --poses line$n.json $one_cell"
done
table "One long line of JSON"

for n in 4000 40000; do
    { echo '{"keys": [{"time": 0}' && numbered "$n" ', {"time": %d, "joints": {"joint_%d": 5}}\n' && echo ']}'; } >"clip$n.json"
    row "$n keys and joints" "manikin render joints.lua -D joints=$n --clip clip$n.json --size 8x8 -o out/a.png"
done
table "A clip's keys"

for n in 2000 20000; do
    { printf 'size 64 64\nkey J\nclick-part part_1\n' &&
        numbered "$n" 'drag middle 0 0 0 4 9\ndrag middle 0 4 0 0\nexpect selected JOINT_1\nexpect joint JOINT_%d 0\n' &&
        numbered "$n" 'key U\n'; } >"drags$n.events"
    row "$n joints and drags" "manikin replay joints.lua -D joints=$n drags$n.events --trace"
done
table "A traced log"

for n in 4000 40000; do
    { echo 'size 64 64' && numbered "$n" 'time %d\nexpect joint joint_%d 5\n'; } >"driven$n.events"
    row "$n tracks and expectations" "manikin replay joints.lua -D joints=$n --clip clip$n.json driven$n.events"
done
table "A log over a clip"

for n in 4000 40000; do
    { echo 'size 64 64' && numbered "$n" 'option set joint_%d=5\noption define unused_%d=1\n'; } >"header$n.events"
    row "$n of --set and of -D" "manikin replay joints.lua -D joints=$n header$n.events --quiet"
done
table "A log's header"

for n in 300 3000; do
    row "$n joints" "manikin replay joints.lua -D joints=$n -D parts=$n --exercise --size 512x512"
done
table "--exercise"
