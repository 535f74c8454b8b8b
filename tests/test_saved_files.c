/* Each kind of file, saved in each of the ways that people save them, must give the same picture.
 */
#include "support/support.h"

/* Files that name each other, with spaces and accents in the names. `upper` is for their
 * extensions. */
static void put_project(const char *folder, bool upper) {
    const char *json = upper ? "JSON" : "json";
    put(text_of("%s/kräftig arm.%s", folder, upper ? "LUA" : "lua"),
        "-- Größe\nlocal root, joint = gr.node('root'), gr.joint('épaule', {-90, 0, 90}, {0, 0, "
        "0})\nroot:add_child(joint)\n"
        "local part = gr.mesh('flügel', 'aile')\npart:set_material(gr.material({0.9, 0.5, 0.2}, "
        "{0, 0, 0}, 1))\njoint:add_child(part)\n"
        "root:translate(0, 0, -4.5)\nreturn root\n");
    put(text_of("%s/flügel.%s", folder, upper ? "OBJ" : "obj"),
        "# Flügel\nmtllib missing.mtl\nv\t-1.5 -1e0 0\t1 0 0\nv 1.5E0 -1 0\nv 1.5 \\\n  1 0\nv 0 "
        "0.25 0\nv -1.5 1 0\nl 1 2\nusemtl none\nf 1 2 3 4 5\np 3\n");
    put(text_of("%s/pose é.%s", folder, json), "{\n\"joints\": {\"épaule\": 20.5}\n}\n");
    put(text_of("%s/vue é.%s", folder, upper ? "LUA" : "lua"),
        "return { -- é\neye = {0.5, 0, 0}, target = {0, 0, -4.5}\n}\n");
    put(text_of("%s/table é.%s", folder, upper ? "CSV" : "csv"), "name,épaule\nà,20.5\nb,-7.25\n");
    put(text_of("%s/log é.%s", folder, upper ? "EVENTS" : "events"),
        text_of("size 64 48\npose \"pose é.%s\"\nkey J\nclick-part aile\ndrag middle 0 9.5 0 "
                "0\nexpect joint épaule x 22.875\n",
                json));
    put(text_of("%s/prüfung 1.%s", folder, json),
        text_of("{\"cases\": [\n{\"name\": \"été\", \"puppet\": \"kräftig arm.%s\", \"log\": \"log "
                "é.%s\", \"camera\": \"vue é.%s\"}\n]}\n",
                upper ? "LUA" : "lua", upper ? "EVENTS" : "events", upper ? "LUA" : "lua"));
}

static const char *results_of(const char *folder, const char *environment) {
    return run(0,
               "cd '%s' && export %s && manikin test prüfung* --strict --update >/dev/null && "
               "manikin sheet kräftig* --poses table* --cell 48x48 --labels --strict -o s.png && "
               "cksum été.png s.png",
               folder, environment)
        .out;
}

static void every_way_of_saving_gives_the_same_result(void **state) {
    const char *const filters[] = {
        "printf '\\357\\273\\277'; cat",
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "iconv -f UTF-8 -t UTF-16",
        "sed 's/$/\\r/' | iconv -f UTF-8 -t UTF-16BE",
        "iconv -f UTF-8 -t CP1252",
        "head -c -1",
    };
    put_project("plain", false);
    const char *expected = results_of("plain", "LC_ALL=C");
    assert_true(count_covered(read_png("plain/été.png")) > 200);
    for (size_t i = 0; i < MK_COUNT(filters); i++) {
        const char *folder = text_of("saved %zu", i);
        put_project(folder, false);
        run(0,
            "for file in '%s'/*; do { %s; } <\"$file\" >new && ! cmp -s new \"$file\" && mv new "
            "\"$file\" || exit 1; done",
            folder, filters[i]);
        assert_string_equal(results_of(folder, "LC_ALL=C"), expected);
    }
    put_project("upper", true);
    assert_string_equal(results_of("upper", "LC_ALL=C"), expected);

    put_project("german", false);
    run(0, "localedef -i de_DE -f UTF-8 german/de_DE.UTF-8");
    assert_string_equal(run(0, "LOCPATH=german LC_ALL=de_DE.UTF-8 locale decimal_point").out,
                        ",\n");
    assert_string_equal(results_of("german", "LOCPATH=. LC_ALL=de_DE.UTF-8"), expected);
}

RUN_TESTS(TEST(every_way_of_saving_gives_the_same_result))
