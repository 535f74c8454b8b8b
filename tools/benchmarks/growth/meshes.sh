# shellcheck shell=sh
# Each count that OBJ and MTL files, or their use, can raise: at one size and at ten times that.

# Writes into the folder $1 a script with a part for each of the mesh ids m1 to m$2.
mesh_script() {
    echo "local root = gr.node('root')
          for i = 1, $2 do root:add_child(gr.mesh('m' .. i, 'p' .. i)) end
          return root" >"$1/p.lua"
}

# Runs the awk statements $3 for i from 1 to $2 in a new folder $1. They can call face(i), which
# gives a triangle's lines.
mesh_files() {
    mkdir "$1"
    (cd "$1" && awk -v n="$2" '
        function face(i) { return "v " i " 0 0\nv " i " 9 0\nv " i " 0 9\nvt 0 0\nf -3/1 -2/1 -1/1" }
        function put(file, text) { print text >file; close(file) }
        BEGIN { for (i = 1; i <= n; i++) { '"$3"' } }')
}

for n in 400 4000; do
    mesh_files "objects$n" $n 'print "mtllib kit.mtl\no m" i "\nusemtl c" i "\n" face(i) >"kit.obj"
        print "newmtl c" i "\nKd 1 0 " i / n >"kit.mtl"'
    mesh_script "objects$n" $n
    row "$n objects of one file" "manikin render objects$n/p.lua --size 64x64 -o out/a.png"
done
for n in 400 4000; do
    mesh_files "files$n" $n 'put("m" i ".obj", "mtllib KIT.MTL\nusemtl c" i "\n" face(i))
        print "newmtl c" i "\nKd 1 0 " i / n >"kit.mtl"'
    mesh_script "files$n" $n
    row "$n OBJ files, one library" "manikin inspect files$n/p.lua"
done
for n in 5000 50000; do
    mesh_files "materials$n" $n 'print "usemtl c" i "\n" face(i) >"m1.obj"
        print "newmtl c" i "\nKd 1 0 " i / n >"m1.mtl"; if (i == n) print "mtllib m1.mtl" >"m1.obj"'
    mesh_script "materials$n" 1
    row "$n materials" "manikin render materials$n/p.lua --size 64x64 -o out/a.png"
done
for n in 400 4000; do
    mesh_files "libraries$n" $n 'print "mtllib " i ".mtl\nusemtl c" i "\n" face(i) >"m1.obj"
        put(i ".mtl", "newmtl c" i "\nmap_Kd " i ".PGM"); put(i ".pgm", "P5 4 1 255\n" 1000 + i)'
    mesh_script "libraries$n" 1
    row "$n libraries and textures" "manikin render libraries$n/p.lua --size 64x64 -o out/a.png"
done
for n in 20 200; do
    mesh_files "sharing$n" $n 'for (k = 0; k < 20; k++) print (k ? "" : "o m" i "\n") face(k) >"kit.obj"
        put(i ".lua", "local p = gr.mesh(\"m" i "\", \"p\") p:set_material(gr.material({1, 1, 1}, {0, 0, 0}, 1)) return p")
        print (i == 1 ? "{\"actors\": {" : ",") "\"a" i "\": {\"puppet\": \"" i ".lua\"}" (i == n ? "}}" : "") >"s.json"'
    row "$n puppets of one OBJ file" "manikin inspect sharing$n/s.json"
done
for n in 2000 20000; do
    mesh_files "overrides$n" $n 'print (i == 1 ? "{\"actors\": {\"a\": {\"puppet\": \"p.lua\", \"materials\": {" : ",") \
        "\"p" i "_*\": \"#cc3322\"" (i == n ? "}}}}" : "") >"s.json"'
    echo "local root = gr.node('root')
          for i = 1, $n do root:add_child(gr.mesh('cube', 'p' .. i .. '_a')) end
          return root" >"overrides$n/p.lua"
    row "$n overrides and parts" "manikin inspect overrides$n/s.json"
done
for n in 400 4000; do
    mesh_files "corners$n" $n 'k = i <= n / 2 ? i : n + 1 - i; r = k / 20 + (i <= n / 2 ? 5 : 2)
        print "v", r * cos(k / 20), r * sin(k / 20), 0 >"m1.obj"; f = f " " i
        if (i == n) print "f" f >"m1.obj"'
    mesh_script "corners$n" 1
    row "a spiral face of $n corners" "manikin inspect corners$n/p.lua"
done
for n in 400 4000; do
    mesh_files "stars$n" $n 'r = 1 + i % 2; a = 6.283185 * i / n
        print "v", r * cos(a), r * sin(a), 0 >"m1.obj"; f = f " " i
        for (k = 0; i == n && k < 20; k++) print "f" f >"m1.obj"'
    mesh_script "stars$n" 1
    row "20 star faces of $n corners" "manikin inspect stars$n/p.lua"
done
table "Meshes and materials"
