# shellcheck shell=sh
# The CPU back end, with ten times the triangles, the parts or the pixels.

cat >cpu.lua <<'END'
local root, n = gr.node("root"), gr.params.n
local material = gr.material({ 0.8, 0.5, 0.2 }, { 0.3, 0.3, 0.3 }, 20)
if gr.params.opacity then material:set_opacity(gr.params.opacity) end
local side = math.ceil(math.sqrt(n))
for i = 0, n - 1 do
    local part = gr.mesh(gr.params.mesh, "p" .. i)
    part:set_material(material)
    part:translate(2 * (i % side), 2 * (i // side), 0)
    root:add_child(part)
end
return root
END

# Each is a wavy square of twice this many triangles.
for n in 20000 200000; do
    awk -v n=$n 'BEGIN { side = int(sqrt(n)); row = side + 1
        for (y = 0; y <= side; y++) for (x = 0; x <= side; x++)
            print "v", x / side, y / side, sin(20 * x / side) * cos(20 * y / side) / 30
        for (y = 0; y < side; y++) for (x = 1; x <= side; x++) {
            i = y * row + x; print "f", i, i + 1, i + row + 1, i + row } }' >waves$n.obj
done

cpu='manikin render cpu.lua --backend cpu --camera fit -o out/a.png'
for variant in '' '--wireframe' '-D opacity=0.5'; do
    for n in 20000 200000; do
        row "Triangles${variant:+ with $variant}, $((2 * n))" \
            "$cpu -D n=1 -D mesh=waves$n --size 1024x1024 $variant"
    done
done
for variant in sphere 'sphere --spheres exact' cube; do
    for n in 2000 20000; do
        row "Parts, $variant, $n" "$cpu -D n=$n -D mesh=$variant --size 1024x1024"
    done
done
for size in 1000x1000 3162x3162; do
    row "Pixels, $size" "$cpu -D n=25 -D mesh=torus --size $size"
done
for size in 800x450 2530x1423; do
    row "Textured pixels, $size" "manikin render @meadow --backend cpu --size $size -o out/a.png"
done
table 'Growth on the CPU back end'
