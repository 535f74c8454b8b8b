# shellcheck shell=sh
# Suites: many cases, filters, snapshots, parts in an explanation, and failures in a report.

# Writes a folder with a suite of that many cases, and an empty golden image for all but the first.
write_suite() {
    mkdir "cases$1"
    seq -f '{"name": "c%g"}' "$1" | paste -sd, - |
        sed 's/.*/{"defaults": {"puppet": "@a3mark", "size": "16x16"}, "cases": [&]}/' \
            >"cases$1/suite.json"
    seq -f "cases$1/c%g.png" 2 "$1" | xargs touch
    manikin test "cases$1" --filter c1 --update >/dev/null
}

for count in 1000 10000; do
    write_suite $count
    row "One case of $count" "manikin test cases$count --filter c1"
done

for count in 100 1000; do
    row "$count filters on $((count * 10)) cases" \
        "manikin test cases$((count * 10)) $(seq $count | sed 's/.*/--filter=c1/' | paste -sd' ' -)"
done

for count in 50 500; do
    mkdir "snapshots$count"
    { echo 'size 16 16' && seq -f 'snapshot s%g' $count; } >"snapshots$count/l.events"
    echo '{"cases": [{"name": "c", "puppet": "@a3mark", "size": "16x16", "log": "l.events"}]}' \
        >"snapshots$count/suite.json"
    manikin test "snapshots$count" --update >/dev/null
    row "$count snapshots" "manikin test snapshots$count"
done
for count in 50 500; do
    row "A report of $count failed pictures" \
        "sh -c 'manikin test snapshots$count --light 0.5 --report out --junit out/j.xml; [ \$? = 1 ]'"
done

for count in 2000 20000; do
    mkdir "parts$count"
    cat >"parts$count/p.lua" <<END
local root = gr.node("root")
for i = 1, $count do
    local part = gr.mesh("cube", "p" .. i)
    part:translate(i % 150 + (gr.params.x or 0), i // 150, 0)
    part:set_material(gr.material({ 1, 1, 1 }, { 0, 0, 0 }, 1))
    root:add_child(part)
end
return root
END
    echo '{"cases": [{"name": "c", "puppet": "p.lua", "size": "256x256"}]}' >"parts$count/suite.json"
    manikin test "parts$count" --update >/dev/null
    row "Explaining $count moved parts" "sh -c 'manikin test parts$count -D x=30; [ \$? = 1 ]'"
done
table "Suites"
