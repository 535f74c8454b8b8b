/* What holds for any stream of events. Streams come from fixed seeds. */
#include "support/sessions.h"

#include "base/hash.h"

enum { SEEDS = 40, EVENTS = 1500 };

static int draw(uint64_t *seed, int below) {
    *seed = mk_hash_mix(*seed);
    return (int)(*seed % (uint64_t)below);
}

static MkPhrase random_event(uint64_t *seed, const char *keys) {
    const int kind = draw(seed, 20);
    if (kind < 10) {
        const int x = draw(seed, 900) - 50;
        return mk_phrase("move %d.3 %d.7", x, draw(seed, 700) - 50);
    }
    if (kind < 18)
        return mk_phrase("%s %s", kind < 14 ? "press" : "release", mk_button_names[draw(seed, 3)]);
    return mk_phrase("key %c", keys[draw(seed, (int)strlen(keys))]);
}

#define ALL_KEYS "JJJJJJPUUURRIOCZBFMSA"
#define KEYS_THAT_KEEP_THE_STACK "JJJJJJPUURIOCZBFM"

static void angles_stay_in_range(void **state) {
    MkShot *figure = load("@humanoid", "--pose @run");
    size_t at_a_limit = 0;
    for (uint64_t run = 1, seed = run; run <= SEEDS; seed = ++run) {
        MkSession *session = start_session(figure, mk_camera_course());
        for (int i = 0; i < EVENTS; i++) {
            play(session, random_event(&seed, ALL_KEYS).text);
            for (size_t axis = 0; axis < figure->rig->dof_count; axis++) {
                const MkRange range = figure->rig->dofs[axis].range;
                const double angle = mk_pose_value(&session->pose, figure->rig, axis);
                assert_true(angle >= range.min && angle <= range.max);
                at_a_limit += angle == range.max && angle != 0;
            }
        }
    }
    assert_true(at_a_limit > 1000);
}

static void undoing_and_redoing_everything_is_exact(void **state) {
    MkShot *figure = load("@humanoid", "--pose @run");
    const size_t size = figure->rig->value_count * sizeof(double);
    double *last = until_the_end(malloc(size), free);
    for (uint64_t run = 1, seed = run; run <= SEEDS; seed = ++run) {
        MkSession *session = start_session(figure, mk_camera_course());
        for (int i = 0; i < EVENTS; i++)
            play(session, random_event(&seed, KEYS_THAT_KEEP_THE_STACK).text);
        do
            play(session, "key R");
        while (!*session->message);
        memcpy(last, session->pose.values, size);
        const size_t steps = mk_history_undo_steps(&session->history);
        assert_true(steps > 5);

        for (size_t i = 0; i < steps; i++)
            play(session, "key U; expect message");
        assert_memory_equal(session->pose.values, figure->pose.values, size);
        for (size_t i = 0; i < steps; i++)
            play(session, "key R; expect message");
        assert_memory_equal(session->pose.values, last, size);
    }
}

static void the_orientation_stays_a_pure_rotation(void **state) {
    MkSession *session = start_session(load("@humanoid", ""), mk_camera_course());
    play(session, "press right");
    uint64_t seed = 7;
    for (int i = 0; i < 100000; i++) {
        const int x = draw(&seed, 500);
        mk_session_move(session, (MkPoint){150 + x, 50 + draw(&seed, 500)});
    }
    const versors q = session->pose.orientation;
    assert_near(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1, 1e-6);
    assert_true(fabsf(q.w) < 0.999F);
    const mat4s rotation = mk_quat_mat4(q);
    const vec3s z = mk_column(&rotation, 2);
    assert_vec3(glms_vec3_cross(mk_column(&rotation, 0), mk_column(&rotation, 1)), z.x, z.y, z.z);
    assert_near(glms_vec3_norm(z), 1, 1e-6);
}

static void reset_all_gives_the_starting_picture(void **state) {
    for (uint64_t number = 1, seed = number; number <= 4; seed = ++number) {
        MkBuffer log = {0};
        mk_buffer_puts(&log, "size 800 600\npose @kick\nsnapshot start\n");
        for (int i = 0; i < EVENTS; i++)
            mk_buffer_printf(&log, "%s\n", random_event(&seed, "JJJPPUR").text);
        mk_buffer_puts(&log, "snapshot disturbed\nkey A\n");
        put("r.events", until_the_end(log.data, free));
        run(0, "manikin replay @humanoid r.events --snapshots . -o end.png && cmp start.png "
               "end.png && ! cmp start.png disturbed.png");
    }
}

RUN_TESTS(TEST(angles_stay_in_range), TEST(undoing_and_redoing_everything_is_exact),
          TEST(the_orientation_stays_a_pure_rotation), TEST(reset_all_gives_the_starting_picture))
