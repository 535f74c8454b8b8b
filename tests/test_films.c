/* animate, clips in sheets, and films of logs. ffmpeg and ImageMagick read what we write. */
#include "support/support.h"

#include "image/text_panel.h"

#define WALK "@humanoid --clip @walk --size 64x48 "

static const char *count_frames(const char *path) {
    return run(0,
               "ffprobe -v error -count_frames -select_streams v -show_entries "
               "stream=width,height,nb_read_frames -of csv=p=0 '%s'",
               path)
        .out;
}

static void frames_are_the_same_forwards_backwards_and_alone(void **state) {
    const char *const subjects[] = {"@humanoid --clip @wave --camera course --arcs right_hand",
                                    "@meeting --caption",
                                    "@solar_system --camera course --follow moon"};
    for (size_t i = 0; i < MK_COUNT(subjects); i++) {
        const char *common = text_of("%s --size 96x64 --look studio", subjects[i]);
        run(0,
            "manikin animate %s --from 1 --to 2 --fps 4 -o on/%%d.png && manikin animate %s --from "
            "2 --to 1 --fps 4 -j 1 -o back",
            common, common);
        run(0, "manikin render %s --time 1.25 -o alone.png", common);
        run(0, "cmp on/1.png alone.png && cmp on/1.png back/000003.png && cmp on/4.png "
               "back/000000.png && ! cmp -s on/1.png on/2.png");
    }
}

static void a_loop_repeats_no_frame_and_a_one_shot_has_its_last(void **state) {
    run(0, "manikin animate " WALK
           "--in-place --fps 10 --camera course -o loop && manikin animate " WALK
           "--in-place --fps 10 --camera course --to 1.3 -o more");
    assert_string_equal(run(0, "ls loop | wc -l").out, "12\n");
    run(0, "manikin compare loop/000000.png more/000012.png && ! manikin compare loop/000000.png "
           "loop/000011.png");
    put_json(
        "c.json",
        "{'keys': [{'time': 0, 'joints': {'waist': 0}}, {'time': 0.25, 'joints': {'waist': 60}}]}");
    run(0, "manikin animate @humanoid --clip c.json --fps 10 --size 64x48 --camera course -o once "
           "&& manikin render @humanoid --set waist=60 --size 64x48 --look studio -o last.png");
    assert_string_equal(run(0, "ls once | wc -l").out, "4\n");
    run(0, "cmp once/000003.png last.png");
}

static void each_kind_of_film_holds_the_frames(void **state) {
    run(0, "for name in frames a.apng a.png a.GIF '$(a b).mp4' a.webm; do manikin animate " WALK
           "--fps 5 -o \"$name\" || exit 1; done 2>&1");
    const char *const films[] = {"a.apng", "a.GIF", "$(a b).mp4", "a.webm"};
    for (size_t i = 0; i < MK_COUNT(films); i++)
        assert_string_equal(count_frames(films[i]), "64,48,6\n");
    run(0, "cmp a.png a.apng && ffmpeg -v error -i a.apng png%%d.png && convert a.GIF -coalesce "
           "gif%%d.png");
    assert_int_equal(count_different(read_png("png5.png"), read_png("frames/000004.png"), 0), 0);
    assert_int_equal(count_different(read_png("gif4.png"), read_png("frames/000004.png"), 6), 0);
    assert_string_equal(run(0, "manikin animate " WALK
                               "--fps 30 -o b.gif && identify -format '%%T\\n' b.gif | awk "
                               "'{ sum += $1 } END { print sum }'")
                            .out,
                        "120\n");
}

static void a_transparent_gif_leaves_no_trail(void **state) {
    run(0, "for name in frames a.gif; do manikin animate " WALK
           "--azimuth 90 --aa 1 --fps 5 --background transparent -o $name; done; convert a.gif "
           "-coalesce gif%%d.png");
    run(0, "manikin compare gif5.png frames/000005.png --tolerance 6");
}

static void video_says_what_it_lacks_and_loses_nothing(void **state) {
    put("a.mp4", "earlier");
    put("broken/ffmpeg", "#!/bin/sh\necho 'no such codec' >&2; exit 1\n");
    assert_contains(
        run(3, "program=$(command -v manikin); PATH=/nowhere $program animate " WALK "-o a.mp4")
            .err,
        "install the package ffmpeg");
    assert_contains(
        run(3, "chmod +x broken/ffmpeg; PATH=broken:$PATH manikin animate " WALK "-o a.mp4").err,
        "ffmpeg failed: no such codec");
    assert_string_equal(run(0, "ls -A; cat a.mp4").out, "a.mp4\nbroken\nearlier");
    assert_contains(run(2, "manikin animate " WALK "-o a.avi").err,
                    "films are not written as .avi");
    assert_contains(run(2, "manikin animate @humanoid").err, "nothing in it moves");
}

static void a_clip_gives_a_sprite_sheet_with_durations_and_tags(void **state) {
    run(0, "manikin sheet @humanoid --clip @walk --clip @wave --count 4 --in-place --views 8 "
           "--cell 32x32 --background transparent -o s.png --atlas s.json");
    assert_string_equal(jq("[(.frames | length), .frames[\"0\"].duration, .frames[\"4\"].duration, "
                           ".animations.wave_1]",
                           "s.json"),
                        "[64,300,900,[\"12\",\"13\",\"14\",\"15\"]]");
    assert_string_equal(jq(".meta.frameTags[2] | [.name, .from, .to]", "s.json"),
                        "[\"walk_1\",8,11]");
    run(0, "manikin sheet @humanoid --clip @walk --in-place --cell 8x8 --frames f");
    assert_string_equal(
        run(0, "jq -sc '[length, (map(.pose.position[2]) | unique)]' f/manifest.jsonl").out,
        "[14,[0]]\n");
}

static void a_clips_state_draws_the_same_picture_and_set_overrules_it(void **state) {
    run(0, "manikin render " WALK
           "--time 0.4 --set left_knee=90 --state s.json -o a.png && manikin render @humanoid "
           "--size 64x48 --pose s.json -o b.png && cmp a.png b.png");
    assert_string_equal(jq("[.time, .joints.left_knee.x, .position[2] > 1]", "s.json"),
                        "[0.4,90,true]");
}

static void a_clip_moves_the_camera_unless_an_option_fixes_it(void **state) {
    put_json("c.json", "{'interpolation': 'linear', 'keys': [{'time': 0, 'camera': {'eye': [0, 0, "
                       "4], 'target': [0, 0, -8], 'fov': 40}}, {'time': 1, 'camera': {'fov': 80}}, "
                       "{'time': 2, 'camera': {'eye': [8, 0, 4]}}]}");
    assert_string_equal(run(0, "manikin render @humanoid --clip c.json --time 0.5 --size 8x8 "
                               "--state - | jq -c '.camera | [.eye, .fov]'")
                            .out,
                        "[[2,0,4],60]\n");
    assert_string_equal(run(0, "manikin render @humanoid --clip c.json --time 0.5 --size 8x8 "
                               "--camera course --state - | jq -c .camera.eye")
                            .out,
                        "[0,0,0]\n");
}

static void a_followed_node_stays_in_the_middle(void **state) {
    run(0, "manikin render " WALK "--time 7.7 --follow head --azimuth 40 --keypoints k.json");
    assert_string_equal(
        jq(".[] | select(.key == \"head\") | .pixel | map(. * 100 | round)", "k.json"),
        "[3200,2400]");
    assert_contains(run(2, "manikin render " WALK "--follow haed").err, "did you mean 'head'?");
}

#define ORBIT                                                                                      \
    "local b = ball('b') b:scale(0.1, 0.1, 0.1) b:translate(4, 0, 0) b:spin('z', 3) "              \
    "b:translate(0, 0, -9) "

static void an_arc_is_the_nodes_path_and_shows_only_in_colour(void **state) {
    const char *view =
        "--size 100x100 --camera "
        "{\"eye\":[0,0,0],\"target\":[0,0,-1],\"projection\":\"orthographic\",\"height\":10}";
    const MkImage *arc = paint_body(ORBIT, text_of("%s --arcs b", view));
    assert_pixel(arc, 50, 10, 230, 85, 40);
    assert_near(count_covered(arc), 2 * M_PI * 40 * 1.25, 30);
    assert_pixel(paint_body(ORBIT "b:show_orbit({0, 1, 0})", view), 10, 50, 0, 255, 0);
    assert_true(count_covered(paint_body(ORBIT, text_of("%s --arcs b --pass normal", view))) < 8);
}

static void logs_control_time_and_the_view(void **state) {
    put_puppet("p.lua", ORBIT "b:show_orbit({0, 1, 0})");
    put("a.events", "size 200 200\ncamera course\nwait 0.5\nexpect time 0.5\nkey Space\nwait "
                    "9\nexpect time 0.5\nmenu View Play\ntime 0.75\nwait 0.25\nexpect time 1\n"
                    "key T\nexpect time 0\nsnapshot start\nkey L\nsnapshot bare\nkey V\nclick-part "
                    "b\nwait 0.75\nsnapshot followed\n"
                    "zoom 2\ndrag middle 0 200 0 0\ndrag right 0 0 30 0\npan 0 20\nsnapshot "
                    "moved\nkey H\nkey T\nkey L\n");
    assert_contains(run(0, "manikin replay p.lua a.events --snapshots . -o reset.png --trace").out,
                    "click-part b  =>  following b");
    assert_true(count_covered(read_png("start.png")) > 400 &&
                count_covered(read_png("bare.png")) < 30);
    const MkRect followed = covered_area(read_png("followed.png"));
    const MkRect moved = covered_area(read_png("moved.png"));
    assert_near(followed.x + followed.width / 2.0, 100, 0.6);
    assert_near(followed.y + followed.height / 2.0, 100, 0.6);
    assert_near(moved.x + moved.width / 2.0, 130, 0.6);
    assert_near(moved.y + moved.height / 2.0, 120, 0.6);
    assert_near(moved.width, 4 * 2 * 0.1 * 100 / tan(M_PI / 6) / hypot(4, 9), 1.5);
    run(0, "cmp start.png reset.png");
}

static void a_joint_that_a_clip_drives_cannot_be_dragged(void **state) {
    put_puppet("p.lua", "box('b', joint('j'))");
    put_json("c.json", "{'interpolation': 'linear', 'keys': [{'time': 0, 'joints': {'j': 0}}, "
                       "{'time': 2, 'joints': {'j': 20}}]}");
    put("l.events", FLAT_LOG "time 1\nclick 50 50\ndrag middle 9 90 9 10\nexpect joint j x "
                             "10\nexpect message \"the clip drives that joint\"\nexpect undo 0\n");
    run(0, "manikin replay p.lua l.events --clip c.json");
}

static void a_loop_that_travels_stays_between_the_clipping_planes(void **state) {
    assert_true(
        count_covered(paint("@humanoid", "--clip @walk --time 200 --follow chest --size 200x200 "
                                         "--camera {\"eye\":[0,0,12],\"target\":[0,0,0]}")) > 100);
    assert_true(count_covered(paint("@humanoid",
                                    "--clip @walk --time 60 --size 64x64 --camera "
                                    "{\"eye\":[0,0,-20],\"target\":[0,0,0],\"fov\":3}")) > 100);
}

static void frames_left_from_a_longer_film_are_noted(void **state) {
    run(0, "manikin animate @pendulum --size 8x8 --count 3 -o f/");
    assert_contains(run(0, "manikin animate @pendulum --size 8x8 --count 2 -o f/").err,
                    "000002.png: note: ");
}

static void a_log_is_filmed_with_its_pointer(void **state) {
    put("a.events", "size 160 120\n@0 move 20 20\n@1 drag left 20 20 120 20\nexpect undo 0\n");
    run(0, "manikin replay @humanoid a.events --fps 10 -o f/%%02d.png --state film.json && manikin "
           "replay @humanoid a.events --state plain.json && cmp film.json plain.json");
    assert_string_equal(run(0, "ls f | wc -l").out, "16\n");
    assert_pixel(read_png("f/00.png"), 22, 27, 255, 255, 255);
    assert_pixel(read_png("f/08.png"), 72, 27, 255, 190, 40); /* half way through the drag */
    run(0, "manikin replay @humanoid a.events --fps 10 -o a.gif");
    assert_string_equal(count_frames("a.gif"), "160,120,16\n");
}

static void video_is_tagged_and_keeps_its_colours(void **state) {
    const char *const films[] = {"a.mp4", "a.webm"};
    for (size_t i = 0; i < MK_COUNT(films); i++) {
        run(0, "manikin animate " WALK "--count 2 --background d03050 -o %s", films[i]);
        assert_string_equal(run(0,
                                "ffprobe -v error -of csv=p=0 -show_entries "
                                "stream=color_range,color_space,color_transfer,color_primaries %s",
                                films[i])
                                .out,
                            "tv,bt709,iec61966-2-1,bt709\n");
        run(0,
            "ffmpeg -v error -y -i %s -frames:v 1 -pix_fmt rgb24 -vf "
            "scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int first.png",
            films[i]);
        const MkColor corner = mk_image_color(read_png("first.png"), 1, 1);
        assert_near(corner.r, 0xD0, 3);
        assert_near(corner.g, 0x30, 3);
        assert_near(corner.b, 0x50, 3);
    }
}

static void a_percent_sign_numbers_frames_only_where_it_is_meant_to(void **state) {
    const char *const names[][2] = {{"a%20day/f.png", "a%20day/f.png\n"},
                                    {"a%20day.png", "a%20day.png\n"},
                                    {"9%down/", "9%down/000000.png\n9%down/000001.png\n"},
                                    {"old%d/f.png", "old%d/f.png\n"},
                                    {"old%d", "old%d/000000.png\nold%d/000001.png\n"},
                                    {"9%d/9%d-%02d.png", "9%d/9%d-00.png\n9%d/9%d-01.png\n"},
                                    {"f%02d/a.png", "f00/a.png\nf01/a.png\n"},
                                    {"%3d.png", "000.png\n001.png\n"},
                                    {"%010d.png", "0000000000.png\n0000000001.png\n"}};
    for (size_t i = 0; i < MK_COUNT(names); i++)
        assert_string_equal(
            run(0,
                "mkdir -p %zu/old%%d && cd %zu && manikin animate @pendulum --size 8x8 "
                "--count 2 -o '%s' && find * -type f | sort",
                i, i, names[i][0])
                .out,
            names[i][1]);
    put_puppet("-9%d.lua", ORBIT);
    run(0, "manikin animate ./-9%%d.lua --size 8x8 --count 2 && test -s ./-9%%d.gif");
}

static void a_caption_leaves_a_tiny_picture_visible(void **state) {
    const MkSize sizes[] = {{32, 32}, {64, 48}, {96, 64}, {160, 120}, {40, 300}};
    for (size_t i = 0; i < MK_COUNT(sizes); i++) {
        MkImage image = {0};
        assert_true(mk_image_reshape(&image, sizes[i], MK_PIXELS_RGB, listening()));
        memset(image.pixels, 0xFF, 3 * (size_t)image.width * (size_t)image.height);
        MkTextPanel panel = {.count = MK_MAX_PANEL_LINES};
        for (int line = 0; line < panel.count; line++)
            panel.lines[line].text =
                mk_phrase("%s", line ? "someone: walks to the door" : "1.25 s");
        mk_draw_text_panel(&image, MK_BOTTOM_LEFT, &panel);
        const MkRect covered = covered_area(&image);
        assert_true(covered.height >= 10 && covered.y > image.height / 2);
        assert_true(covered.x + covered.width < image.width &&
                    covered.y + covered.height < image.height);
        mk_image_free(&image);
    }
}

RUN_TESTS(TEST(video_is_tagged_and_keeps_its_colours),
          TEST(a_percent_sign_numbers_frames_only_where_it_is_meant_to),
          TEST(a_caption_leaves_a_tiny_picture_visible),
          TEST(frames_are_the_same_forwards_backwards_and_alone),
          TEST(a_loop_repeats_no_frame_and_a_one_shot_has_its_last),
          TEST(each_kind_of_film_holds_the_frames), TEST(a_transparent_gif_leaves_no_trail),
          TEST(video_says_what_it_lacks_and_loses_nothing),
          TEST(a_clip_gives_a_sprite_sheet_with_durations_and_tags),
          TEST(a_clips_state_draws_the_same_picture_and_set_overrules_it),
          TEST(a_clip_moves_the_camera_unless_an_option_fixes_it),
          TEST(a_followed_node_stays_in_the_middle),
          TEST(an_arc_is_the_nodes_path_and_shows_only_in_colour),
          TEST(logs_control_time_and_the_view), TEST(a_joint_that_a_clip_drives_cannot_be_dragged),
          TEST(a_loop_that_travels_stays_between_the_clipping_planes),
          TEST(frames_left_from_a_longer_film_are_noted), TEST(a_log_is_filmed_with_its_pointer))
