# shellcheck shell=sh
# Each count that a skinned character can raise: at one size and at ten times that.

character 'the character'
for count in triangles=500000 keys=300 joints=650 targets=40 clips=80; do
    character "with $count" $count
done
table 'A character of 50,000 triangles'
