#!/bin/sh
# Usage: sh commands.sh FOLDER
# Writes into that new folder, beside inputs/, what the manikin on the PATH makes of the inputs.
# The released program wrote outputs/ in this way, and the test does the same with the present one.
set -eu
cd "$(dirname "$0")"
mkdir "$1"
cd "$1"

in=../inputs
robot=$in/robot.lua

# draw NAME ARGUMENT...
draw() {
    name=$1
    shift
    manikin render "$robot" --size 96x96 -o "$name.png" --state "$name.state.json" "$@"
}

sheet() {
    manikin sheet --cell 64x64 --aa 1 --jobs 1 "$@"
}

# list_poses NAME ARGUMENT...
# Whole rows of a manifest are long, so this keeps only their names and poses.
list_poses() {
    name=$1
    shift
    sheet "$robot" --frames "$name" "$@"
    jq -c '{index, name, sequence, pose}' "$name/manifest.jsonl" >"$name.jsonl"
    rm -r "$name"
}

manikin inspect "$robot" --json >inspect.json
manikin lint "$robot" "$in/crate.lua" --json >lint.json || [ $? -eq 1 ]

draw rest
draw salute --pose "$in/poses/salute.json" --camera "$in/cameras/eye.json" \
    --keypoints salute.keypoints.json
draw kick --pose "$in/poses/kick.lua"
draw utf-16 --pose "$in/poses/utf-16.json" --camera "$in/cameras/flat.lua" --set left_knee=60
draw dance --clip "$in/dance.json" --time 1.2
manikin animate "$robot" --clip "$in/dance.json" --size 64x64 --aa 1 --count 3 --jobs 1 -o film/%d.png

manikin replay "$robot" "$in/typed.events" -o typed.png --state typed.state.json \
    --snapshots snapshots --trace >typed.trace
manikin replay "$robot" --exercise --size 96x96 --record exercise.events \
    --state exercise.state.json --json >exercise.json

# A pose does not bring back the selection or the circle, so this state needs a picture of its own.
manikin render "$robot" --size 96x96 --pose typed.state.json -o typed-as-pose.png

manikin inspect "$in/stage.json" --time 2 --json >stage.inspect.json
manikin render "$in/stage.json" --time 2 --size 96x64 -o stage.png --state stage.report.json
sheet "$in/stage.json" --cell 96x64 --camera iso --count 5 --columns 5 -o schedule.png

mkdir suite
cp "$in/suite.json" suite
manikin test suite --update --jobs 1

sheet "$robot" --clip "$in/dance.json" --from 0.2 --to 2.2 --count 5 --views 2 \
    --background transparent -o atlas.png --atlas atlas.json

sheet "$robot" --poses "$in/poses/list.jsonl" --poses "$in/poses/commas.csv" \
    --poses "$in/poses/windows-1252.csv" --camera "$in/cameras/eye.json" --frames frames -o frames.png

for shard in 1 2; do
    sheet "$robot" --random 4 --seed 7 --random-camera --pass id --frames shards --shard "$shard/2"
done
sheet "$robot" --random 4 --seed 7 --random-camera --columns 2 -o random.png

list_poses sweep --sweep
list_poses dance --clip "$in/dance.json" --from 0.2 --to 2.7 --count 6
