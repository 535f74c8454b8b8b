#include "jobs/suite/explain.h"

#include "documents/json/json_out.h"
#include "jobs/suite/provenance.h"
#include "rig/trs_joint.h"

#include <string.h>

enum { MAX_PARTS_NAMED = 8, MAX_CHANGES = 16 };

/* A smaller turn than this, in degrees, may be only rounding. */
static const double LEAST_TURN = 0.05;

typedef struct Explanation {
    json_t *lines;
    size_t changes;
} Explanation;

static void add_line(Explanation *report, MkPhrase line) {
    report->lines = mk_json_append(report->lines, mk_json_text(line.text));
}

static void add_change(Explanation *report, MkPhrase line) {
    if (++report->changes <= MAX_CHANGES)
        add_line(report, line);
}

/* Counts the changed pixels that each of `count` parts covers in the provenance's picture. Returns
 * NULL if that picture is unusable. */
static size_t *count_changed(const MkComparison *comparison, const json_t *provenance,
                             size_t count) {
    MkImage ids = {0};
    const bool usable = mk_provenance_read_ids(provenance, &ids) &&
                        ids.width == comparison->sizes[0].width &&
                        ids.height == comparison->sizes[0].height;
    size_t *areas = usable ? mk_count_ids(&ids, comparison->mask, count, &(MkDiag){0}) : NULL;
    mk_image_free(&ids);
    return areas;
}

/* A tally maps each part's key to the most changed pixels that it covers in either picture. */
static void raise_tally(json_t *tally, const char *key, size_t area) {
    if ((json_int_t)area > json_integer_value(json_object_get(tally, key)))
        json_object_set_new(tally, key, json_integer((json_int_t)area));
}

static void tally_present_parts(const MkComparison *comparison, const json_t *provenance,
                                const MkWorld *world, json_t *tally) {
    size_t *areas = count_changed(comparison, provenance, world->part_count);
    for (uint32_t id = 1; areas && id <= world->part_count; id++)
        if (areas[id - 1] > 0)
            raise_tally(tally, mk_provenance_part_key(world, id).text, areas[id - 1]);
    free(areas);
}

static void tally_saved_parts(const MkComparison *comparison, json_t *provenance, json_t *tally) {
    json_t *parts = json_object_get(provenance, "parts");
    double highest = 0;
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach (parts, key, part)
        highest = fmax(highest, fmin(json_number_value(json_object_get(part, "id")), MK_MAX_NODES));

    size_t *areas = count_changed(comparison, provenance, (size_t)highest);
    json_object_foreach (parts, key, part) {
        const double id = json_number_value(json_object_get(part, "id"));
        if (areas && id >= 1 && id <= highest)
            raise_tally(tally, key, areas[(size_t)id - 1]);
    }
    free(areas);
}

static bool may_lack_parts(const json_t *provenance) {
    return json_object_size(json_object_get(provenance, "parts")) >= MK_MAX_SAVED_PARTS;
}

static const char *key_of_largest(json_t *tally) {
    const char *largest = NULL;
    const char *key = NULL;
    json_t *area = NULL;
    json_object_foreach (tally, key, area)
        if (!largest ||
            json_integer_value(area) > json_integer_value(json_object_get(tally, largest)))
            largest = key;
    return largest;
}

static void list_changed_parts(Explanation *report, const MkComparison *comparison, json_t *before,
                               json_t *after, const MkWorld *world) {
    json_t *tally = json_object();
    tally_present_parts(comparison, after, world, tally);
    tally_saved_parts(comparison, before, tally);
    MkPhrase line = mk_phrase("under the changed pixels:%s", json_object_size(tally) > 0 ? ""
                                                             : may_lack_parts(before)
                                                                 ? " no part that is there now"
                                                                 : " only the background");
    for (int named = 0; named < MAX_PARTS_NAMED && json_object_size(tally) > 0; named++) {
        const char *key = key_of_largest(tally);
        line = mk_phrase("%s%s %s (%lld)", line.text, named > 0 ? "," : "", key,
                         (long long)json_integer_value(json_object_get(tally, key)));
        json_object_del(tally, key);
    }
    add_line(report, json_object_size(tally) > 0
                         ? mk_phrase("%s and %zu more", line.text, json_object_size(tally))
                         : line);
    json_decref(tally);
}

/* Numbers get six significant digits, so that a rounding error does not count as a change. */
static MkPhrase format_scalar(const json_t *value) {
    if (json_is_number(value))
        return mk_phrase("%.6g", json_number_value(value) + 0.0);
    if (json_is_string(value))
        return mk_phrase("%s", *json_string_value(value) ? json_string_value(value) : "empty");
    return mk_phrase("%s", !json_is_boolean(value) ? "absent" : json_is_true(value) ? "on" : "off");
}

static MkPhrase format_value(const json_t *value) {
    if (!json_is_array(value))
        return format_scalar(value);
    MkPhrase text = mk_phrase("[");
    for (size_t i = 0; i < json_array_size(value); i++)
        text = mk_phrase("%s%s%s", text.text, i > 0 ? ", " : "",
                         format_scalar(json_array_get(value, i)).text);
    return mk_phrase("%s]", text.text);
}

static void compare_member(Explanation *report, const char *owner, const char *key,
                           const json_t *before, const json_t *after) {
    const MkPhrase old_text = format_value(before);
    if (!json_is_object(before) && !json_is_object(after) && strcmp(key, "id") != 0 &&
        strcmp(key, "world") != 0 && strcmp(key, "rotation") != 0 &&
        strcmp(old_text.text, format_value(after).text) != 0)
        add_change(report, mk_phrase("%s%s%s was %s, is %s", owner, *owner ? "." : "", key,
                                     old_text.text, format_value(after).text));
}

/* Compares the members of two objects, except those that are objects themselves. Does nothing if
 * either object is NULL. */
static void compare_members(Explanation *report, const char *owner, json_t *before, json_t *after) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (before ? after : NULL, key, value)
        compare_member(report, owner, key, json_object_get(before, key), value);
    json_object_foreach (after ? before : NULL, key, value)
        if (!json_object_get(after, key))
            compare_member(report, owner, key, value, NULL);
}

/* This is one joint of a model, in two provenances. */
typedef struct Turn {
    const char *key;
    json_t *before, *after;
    double degrees;
} Turn;

typedef MK_ARRAY(Turn) Turns;

static int compare_turns(const void *left, const void *right) {
    const Turn *a = left;
    const Turn *b = right;
    return a->degrees != b->degrees ? (a->degrees < b->degrees ? 1 : -1) : strcmp(a->key, b->key);
}

/* A joint has angles in a pose, and a quaternion at rest. */
static versors rotation_of(const json_t *joint) {
    const json_t *rest = json_object_get(joint, "rotation");
    const double angles[] = {json_number_value(json_object_get(joint, "x")),
                             json_number_value(json_object_get(joint, "y")),
                             json_number_value(json_object_get(joint, "z"))};
    versors rotation = glms_mat4_quat(mk_rotation_xyz(angles));
    for (size_t i = 0; rest && i < 4; i++)
        rotation.raw[i] = (float)json_number_value(json_array_get(rest, i));
    return mk_quat_normalize(rotation);
}

static void add_turn(Turns *turns, const char *key, json_t *before, json_t *after) {
    if (before && !json_equal(before, after))
        mk_array_push(turns, (Turn){key, before, after,
                                    mk_angle_between(rotation_of(before), rotation_of(after)) /
                                        mk_radians(1)});
}

/* Exporters leave tiny changes in the slides and scales of a joint that only turns. */
static bool is_jitter(const json_t *before, const json_t *after) {
    return json_is_number(after) &&
           fabs(json_number_value(after) - json_number_value(before)) < 1e-4;
}

/* A clip changes most of a model's joints, so each gets one line, and the largest turns come first.
 * This frees the array. */
static void report_turns(Explanation *report, const char *actor, const char *when, Turns *turns) {
    if (turns->count > 0)
        qsort(turns->items, turns->count, sizeof *turns->items, compare_turns);
    for (size_t i = 0; i < turns->count; i++) {
        const Turn *turn = &turns->items[i];
        const MkPhrase key = mk_actor_key(actor, turn->key);
        Explanation members = {.lines = json_array()};
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach (turn->after, name, value) {
            const json_t *earlier = json_object_get(turn->before, name);
            if (turn->degrees < LEAST_TURN || !is_jitter(earlier, value))
                compare_member(&members, key.text, name, earlier, value);
        }
        MkPhrase line = turn->degrees < LEAST_TURN
                            ? (MkPhrase){""}
                            : mk_phrase("%s turned by %.3g degrees", key.text, turn->degrees);
        for (size_t j = 0; j < json_array_size(members.lines); j++)
            line = mk_phrase("%s%s%s", line.text, *line.text ? "; " : "",
                             json_string_value(json_array_get(members.lines, j)));
        if (*line.text)
            add_change(report, mk_phrase("%s%s", when, line.text));
        json_decref(members.lines);
    }
    mk_array_free(turns);
}

static void compare_rests(Explanation *report, json_t *before, json_t *after) {
    Turns turns = {0};
    const char *key = NULL;
    json_t *rest = NULL;
    json_object_foreach (after, key, rest)
        add_turn(&turns, key, json_object_get(before, key), rest);
    report_turns(report, NULL, "in the model's rest pose, ", &turns);
}

static bool is_model_joint(const json_t *joint) {
    return json_object_size(joint) == MK_TRS_DOFS;
}

/* `actor` is NULL for a lone puppet. */
static void compare_pose(Explanation *report, const char *actor, json_t *before, json_t *after) {
    json_t *joints_before = json_object_get(before, "joints");
    json_t *joints_after = json_object_get(after, "joints");
    Turns turns = {0};
    const char *key = NULL;
    json_t *joint = NULL;
    json_object_foreach (joints_after, key, joint) {
        json_t *earlier = json_object_get(joints_before, key);
        if (!earlier)
            add_change(report, mk_phrase("the joint %s is new", mk_actor_key(actor, key).text));
        if (is_model_joint(joint))
            add_turn(&turns, key, earlier, joint);
        else
            compare_members(report, mk_actor_key(actor, key).text, earlier, joint);
    }
    json_object_foreach (joints_before, key, joint)
        if (!json_object_get(joints_after, key))
            add_change(report, mk_phrase("the joint %s is gone", mk_actor_key(actor, key).text));
    compare_members(report, actor ? actor : "", before, after);
    compare_members(report, mk_actor_key(actor, "morph").text, json_object_get(before, "morphs"),
                    json_object_get(after, "morphs"));
    report_turns(report, actor, "", &turns);
}

static void compare_actors(Explanation *report, json_t *before, json_t *after) {
    const char *name = NULL;
    json_t *pose = NULL;
    json_object_foreach (before, name, pose) {
        if (json_object_get(after, name))
            compare_pose(report, name, pose, json_object_get(after, name));
        else
            add_change(report, mk_phrase("the actor %s is absent", name));
    }
}

static void compare_state(Explanation *report, json_t *before, json_t *after) {
    compare_pose(report, NULL, before, after);
    compare_actors(report, json_object_get(before, "actors"), json_object_get(after, "actors"));
    compare_members(report, "", json_object_get(before, "playback"),
                    json_object_get(after, "playback"));
    compare_members(report, "", json_object_get(before, "interaction"),
                    json_object_get(after, "interaction"));
    compare_members(report, "camera", json_object_get(before, "camera"),
                    json_object_get(after, "camera"));
}

static void compare_parts(Explanation *report, json_t *before, json_t *after,
                          const MkWorld *world) {
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach (before, key, part) {
        if (!json_object_get(after, key) &&
            !mk_world_find_node(world, key, MK_NOWHERE, &(MkNodeRef){0}, &(MkDiag){0}))
            add_change(report, mk_phrase("the part %s is gone", key));
        /* A model has few parts, so one that vanishes is worth a line, whatever the reason. */
        else if (!json_object_get(after, key) && json_object_get(part, "geometry") &&
                 json_object_size(after) < MK_MAX_SAVED_PARTS)
            add_change(report, mk_phrase("the part %s no longer shows", key));
        compare_members(report, key, part, json_object_get(after, key));
    }
}

/* Lists the parts that have moved or come into view. That happens whenever a joint turns, so it is
 * worth reporting only if no other change was found. */
static void compare_positions(Explanation *report, const json_t *provenance, json_t *after) {
    const json_t *before = json_object_get(provenance, "parts");
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach (after, key, part) {
        const MkPhrase old_text =
            format_value(json_object_get(json_object_get(before, key), "world"));
        const MkPhrase new_text = format_value(json_object_get(part, "world"));
        if (!json_object_get(before, key) && !may_lack_parts(provenance))
            add_change(report, mk_phrase("the part %s is new, or was hidden", key));
        else if (json_object_get(before, key) && strcmp(old_text.text, new_text.text) != 0)
            add_change(report,
                       mk_phrase("%s was at %s, is at %s", key, old_text.text, new_text.text));
    }
}

/* Returns whether the provenance also holds the value that resulted from an option, which is then
 * the better one to report. */
static bool has_result_of(const json_t *provenance, const char *option) {
    return json_object_get(json_object_get(provenance, "options"), option) ||
           json_object_get(json_object_get(provenance, "state"), option);
}

static void add_option_change(Explanation *report, const char *name, const json_t *before,
                              const json_t *after) {
    const json_t *unset = json_is_true(before) || json_is_true(after) ? json_false() : NULL;
    add_line(report,
             mk_phrase("%s was %.400s, is %.400s", name, format_value(before ? before : unset).text,
                       format_value(after ? after : unset).text));
}

/* These lines are few, and say the most, so they are listed however many changes there are. */
static void compare_given(Explanation *report, const json_t *before, const json_t *after) {
    json_t *earlier = json_object_get(before, "given");
    json_t *now = json_object_get(after, "given");
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (earlier ? now : NULL, name, value)
        if (!json_equal(json_object_get(earlier, name), value) && !has_result_of(after, name))
            add_option_change(report, name, json_object_get(earlier, name), value);
    json_object_foreach (earlier, name, value)
        if (!json_object_get(now, name) && !has_result_of(after, name))
            add_option_change(report, name, value, NULL);
}

json_t *mk_explain(const MkComparison *comparison, json_t *before, json_t *after,
                   const MkWorld *world) {
    Explanation report = {.lines = json_array()};
    if (comparison->mask)
        list_changed_parts(&report, comparison, before, after, world);
    if (!before) {
        add_line(&report,
                 mk_phrase("no state was kept with the golden image, so there is none to compare"));
        return report.lines;
    }
    const size_t first_change = json_array_size(report.lines);
    compare_given(&report, before, after);
    compare_members(&report, "", json_object_get(before, "options"),
                    json_object_get(after, "options"));
    compare_state(&report, json_object_get(before, "state"), json_object_get(after, "state"));
    compare_members(&report, "", json_object_get(before, "lights"),
                    json_object_get(after, "lights"));
    compare_parts(&report, json_object_get(before, "parts"), json_object_get(after, "parts"),
                  world);
    compare_rests(&report, json_object_get(before, "rests"), json_object_get(after, "rests"));
    if (report.changes == 0)
        compare_positions(&report, before, json_object_get(after, "parts"));
    if (report.changes > MAX_CHANGES)
        add_line(&report, mk_phrase("and %zu more changes", report.changes - MAX_CHANGES));
    if (json_array_size(report.lines) == first_change)
        add_line(&report, mk_phrase("the pose, camera, options and materials are as they were%s",
                                    json_object_get(before, "given") && !may_lack_parts(before)
                                        ? ""
                                        : ", as far as they were recorded"));

    const json_t *renderers[] = {json_object_get(before, "renderer"),
                                 json_object_get(after, "renderer")};
    if (!json_equal(renderers[0], renderers[1])) {
        add_line(&report, mk_phrase("the renderer was %s", format_value(renderers[0]).text));
        add_line(&report, mk_phrase("the renderer is %s", format_value(renderers[1]).text));
    }
    return report.lines;
}
