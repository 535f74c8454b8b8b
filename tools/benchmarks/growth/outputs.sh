# shellcheck shell=sh
# Many outputs, inputs, options and frames.

for count in 100 1000; do
    { echo 'size 8 8' && seq -f 'snapshot s%g' $count; } >snapshots$count.events
    row "$count snapshots" "manikin replay @pendulum snapshots$count.events --aa 1 --snapshots out"
done
table 'Files in one batch'

echo "return gr.node('root')" >empty.lua
for count in 2000 20000; do
    seq -f '-Dp%g=1' $count >options$count
    row "$count options" "manikin inspect empty.lua --quiet \$(cat options$count)"
done
table 'A repeated option'

for count in 500 5000; do
    mkdir neighbours$count
    seq -f "neighbours$count/%g.txt" $count | xargs touch
    seq -f "neighbours$count/%g.lua" $count >missing$count
    row "$count missing files" "sh -c '! manikin lint \$(cat missing$count)'"
done
table 'Suggestions from a large folder'

for format in gif apng; do
    for count in 100 1000; do
        row "$count frames" "manikin animate @pendulum --size 8x8 --aa 1 --to $count --fps 1 -o out/a.$format"
    done
    table "Frames in a .$format"
done
