#include "jobs/suite/explain.h"

#include "documents/json/json_out.h"
#include "jobs/suite/provenance.h"

#include <string.h>

enum { MOST_PARTS_NAMED = 8, MOST_CHANGES = 16 };

typedef struct Explanation {
    json_t *lines;
    size_t changes;
} Explanation;

static void tell(Explanation *report, MkPhrase line) {
    report->lines = mk_json_append(report->lines, mk_json_text(line.text));
}

static void tell_change(Explanation *report, MkPhrase line) {
    if (++report->changes <= MOST_CHANGES)
        tell(report, line);
}

/* Raises each key's entry in `tally` to the changed pixels that the part covers in that picture. */
static void tally_parts(const MkComparison *comparison, json_t *provenance, json_t *tally) {
    json_t *parts = json_object_get(provenance, "parts");
    double highest = 0;
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach (parts, key, part)
        highest = fmax(highest, fmin(json_number_value(json_object_get(part, "id")), MK_MAX_NODES));

    MkImage ids = {0};
    const bool usable = mk_provenance_read_ids(provenance, &ids) &&
                        ids.width == comparison->sizes[0].width &&
                        ids.height == comparison->sizes[0].height;
    size_t *areas =
        usable ? mk_count_ids(&ids, comparison->mask, (size_t)highest, &(MkDiag){0}) : NULL;
    json_object_foreach (parts, key, part) {
        const double id = json_number_value(json_object_get(part, "id"));
        const json_int_t area =
            areas && id >= 1 && id <= highest ? (json_int_t)areas[(size_t)id - 1] : 0;
        if (area > json_integer_value(json_object_get(tally, key)))
            json_object_set_new(tally, key, json_integer(area));
    }
    free(areas);
    mk_image_free(&ids);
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

static void name_parts(Explanation *report, const MkComparison *comparison, json_t *was,
                       json_t *is) {
    json_t *tally = json_object();
    tally_parts(comparison, is, tally);
    tally_parts(comparison, was, tally);
    MkPhrase line = mk_phrase("under the changed pixels:%s",
                              json_object_size(tally) > 0 ? "" : " only the background");
    for (int named = 0; named < MOST_PARTS_NAMED && json_object_size(tally) > 0; named++) {
        const char *key = key_of_largest(tally);
        line = mk_phrase("%s%s %s (%lld)", line.text, named > 0 ? "," : "", key,
                         (long long)json_integer_value(json_object_get(tally, key)));
        json_object_del(tally, key);
    }
    tell(report, json_object_size(tally) > 0
                     ? mk_phrase("%s and %zu more", line.text, json_object_size(tally))
                     : line);
    json_decref(tally);
}

/* To six digits, so that rounding is no change. */
static MkPhrase show_scalar(const json_t *value) {
    if (json_is_number(value))
        return mk_phrase("%.6g", json_number_value(value) + 0.0);
    if (json_is_string(value))
        return mk_phrase("%s", *json_string_value(value) ? json_string_value(value) : "empty");
    return mk_phrase("%s", !json_is_boolean(value) ? "absent" : json_is_true(value) ? "on" : "off");
}

static MkPhrase show(const json_t *value) {
    if (!json_is_array(value))
        return show_scalar(value);
    MkPhrase text = mk_phrase("[");
    for (size_t i = 0; i < json_array_size(value); i++)
        text = mk_phrase("%s%s%s", text.text, i > 0 ? ", " : "",
                         show_scalar(json_array_get(value, i)).text);
    return mk_phrase("%s]", text.text);
}

static void compare_member(Explanation *report, const char *owner, const char *key,
                           const json_t *was, const json_t *is) {
    const MkPhrase before = show(was);
    if (!json_is_object(was) && !json_is_object(is) && strcmp(key, "id") != 0 &&
        strcmp(key, "world") != 0 && strcmp(before.text, show(is).text) != 0)
        tell_change(report, mk_phrase("%s%s%s was %s, is %s", owner, *owner ? "." : "", key,
                                      before.text, show(is).text));
}

/* Compares the plain members of two objects, if there are both. */
static void compare_members(Explanation *report, const char *owner, json_t *was, json_t *is) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (was ? is : NULL, key, value)
        compare_member(report, owner, key, json_object_get(was, key), value);
    json_object_foreach (is ? was : NULL, key, value)
        if (!json_object_get(is, key))
            compare_member(report, owner, key, value, NULL);
}

/* `actor` is NULL for a lone puppet. */
static void compare_pose(Explanation *report, const char *actor, json_t *was, json_t *is) {
    json_t *joints_were = json_object_get(was, "joints");
    json_t *joints_are = json_object_get(is, "joints");
    const char *key = NULL;
    json_t *joint = NULL;
    json_object_foreach (joints_are, key, joint) {
        if (!json_object_get(joints_were, key))
            tell_change(report, mk_phrase("the joint %s is new", mk_actor_key(actor, key).text));
        compare_members(report, mk_actor_key(actor, key).text, json_object_get(joints_were, key),
                        joint);
    }
    json_object_foreach (joints_were, key, joint)
        if (!json_object_get(joints_are, key))
            tell_change(report, mk_phrase("the joint %s is gone", mk_actor_key(actor, key).text));
    compare_members(report, actor ? actor : "", was, is);
}

static void compare_actors(Explanation *report, json_t *were, json_t *are) {
    const char *name = NULL;
    json_t *pose = NULL;
    json_object_foreach (were, name, pose) {
        if (json_object_get(are, name))
            compare_pose(report, name, pose, json_object_get(are, name));
        else
            tell_change(report, mk_phrase("the actor %s is absent", name));
    }
}

static void compare_state(Explanation *report, json_t *was, json_t *is) {
    compare_pose(report, NULL, was, is);
    compare_actors(report, json_object_get(was, "actors"), json_object_get(is, "actors"));
    compare_members(report, "", json_object_get(was, "playback"), json_object_get(is, "playback"));
    compare_members(report, "", json_object_get(was, "interaction"),
                    json_object_get(is, "interaction"));
    compare_members(report, "camera", json_object_get(was, "camera"),
                    json_object_get(is, "camera"));
}

static void compare_parts(Explanation *report, json_t *were, json_t *are, const MkWorld *world) {
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach (were, key, part) {
        if (!json_object_get(are, key) &&
            !mk_world_find_node(world, key, MK_NOWHERE, &(MkNodeRef){0}, &(MkDiag){0}))
            tell_change(report, mk_phrase("the part %s is gone", key));
        compare_members(report, key, part, json_object_get(are, key));
    }
}

/* Parts move and come into view whenever a joint turns, so this is news only if nothing else is. */
static void compare_places(Explanation *report, const json_t *were, json_t *are) {
    const char *key = NULL;
    json_t *part = NULL;
    json_object_foreach (are, key, part) {
        const MkPhrase before = show(json_object_get(json_object_get(were, key), "world"));
        const MkPhrase after = show(json_object_get(part, "world"));
        if (!json_object_get(were, key))
            tell_change(report, mk_phrase("the part %s is new, or was hidden", key));
        else if (strcmp(before.text, after.text) != 0)
            tell_change(report, mk_phrase("%s was at %s, is at %s", key, before.text, after.text));
    }
}

json_t *mk_explain(const MkComparison *comparison, json_t *was, json_t *is, const MkWorld *world) {
    Explanation report = {.lines = json_array()};
    if (comparison->mask)
        name_parts(&report, comparison, was, is);
    if (!was) {
        tell(&report,
             mk_phrase("no state was kept with the golden image, so there is none to compare"));
        return report.lines;
    }
    compare_state(&report, json_object_get(was, "state"), json_object_get(is, "state"));
    compare_members(&report, "", json_object_get(was, "options"), json_object_get(is, "options"));
    compare_members(&report, "", json_object_get(was, "lights"), json_object_get(is, "lights"));
    compare_parts(&report, json_object_get(was, "parts"), json_object_get(is, "parts"), world);
    if (report.changes == 0)
        compare_places(&report, json_object_get(was, "parts"), json_object_get(is, "parts"));
    if (report.changes > MOST_CHANGES)
        tell(&report, mk_phrase("and %zu more changes", report.changes - MOST_CHANGES));
    if (report.changes == 0)
        tell(&report, mk_phrase("the pose, camera, options and materials are as they were"));

    const json_t *renderers[] = {json_object_get(was, "renderer"), json_object_get(is, "renderer")};
    if (!json_equal(renderers[0], renderers[1])) {
        tell(&report, mk_phrase("the renderer was %s", show(renderers[0]).text));
        tell(&report, mk_phrase("the renderer is %s", show(renderers[1]).text));
    }
    return report.lines;
}
