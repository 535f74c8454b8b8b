#include "documents/stage/schedule_file.h"

#include "base/suggest.h"
#include "base/text_reader.h"
#include "documents/stage/gesture_file.h"
#include "documents/stage/schedule_line.h"

#include <stdlib.h>
#include <string.h>

/* A simulation's clock may start late in its day, and no one wants a film of the wait. */
static const double LONGEST_LEAD_IN = 60;

typedef struct Schedule {
    MkStageReader *stage;
    const char *path;
    MkScheduleLine *entries;
    size_t count;
    json_t *lasting_names; /* of gestures: each maps to its place in `names` */
    MK_ARRAY(const char *) names;
    MkTimelines timelines;
} Schedule;

static MkWhere where_of(const Schedule *schedule, const MkScheduleLine *entry) {
    return (MkWhere){.file = schedule->path, .line = entry->line};
}

/* By its whole name, or by the longest end of that which follows a dot. */
static bool find_actor(const Schedule *schedule, const MkScheduleLine *entry, const char *name,
                       size_t *number) {
    json_t *numbers = schedule->stage->actor_numbers;
    while (!json_object_get(numbers, name) && strchr(name, '.'))
        name = strchr(name, '.') + 1;
    return mk_stage_number(numbers, name, "actor", where_of(schedule, entry), number,
                           schedule->stage->diag);
}

static const MkPlace *find_place(const Schedule *schedule, const MkScheduleLine *entry,
                                 const char *name) {
    size_t number = 0;
    return mk_stage_number(schedule->stage->place_numbers, name, "place", where_of(schedule, entry),
                           &number, schedule->stage->diag)
               ? &schedule->stage->places[number]
               : NULL;
}

static void report_gesture(const Schedule *schedule, const char *name, MkWhere where) {
    const MkStageReader *stage = schedule->stage;
    const MkValue gestures = mk_value_member(stage->document, "gestures");
    MkSuggester suggester = mk_suggester(name);
    MK_EACH_MEMBER (&gestures, gesture)
        mk_suggester_offer(&suggester, gesture.key);
    if (stage->settings->idle_unknown)
        mk_note(stage->diag, "unknown-gesture", where,
                "the stage has no gesture '%.100s', so its actors idle", name);
    else
        mk_fail(stage->diag, "unknown-gesture", where,
                "the stage has no gesture '%.100s'" MK_CURE
                "%s\nOr add it to \"gestures\", or let actors idle with --idle-unknown",
                name, mk_suggester_cure(&suggester).text);
}

/* Finds the agents, and lists all the unknown gestures at once. */
static bool look_up_names(Schedule *schedule) {
    json_t *unknown = json_object();
    bool ok = true;
    for (MkScheduleLine *entry = schedule->entries;
         ok && entry < schedule->entries + schedule->count; entry++) {
        ok = find_actor(schedule, entry, entry->agent, &entry->actor);
        if (entry->kind != MK_VERB_ACTIVITY || json_object_get(unknown, entry->names[0]))
            continue;
        const char *known = mk_gesture_find(schedule->stage, entry->names[0]);
        if (known)
            entry->names[0] = known;
        else
            json_object_set_new(unknown, entry->names[0], json_integer(entry->line));
    }
    const bool idles = schedule->stage->settings->idle_unknown;
    const char *name = NULL;
    const json_t *line = NULL;
    json_object_foreach (ok ? unknown : NULL, name, line)
        report_gesture(schedule, name,
                       (MkWhere){.file = schedule->path, .line = (int)json_integer_value(line)});
    ok = ok && (idles || json_object_size(unknown) == 0);
    json_decref(unknown);
    return ok;
}

static bool takes_no_time(const MkScheduleLine *entry) {
    return !entry->is_open && entry->end == entry->start;
}

/* By start, and at one instant first those that take no time. */
static int compare_entries(const void *left, const void *right) {
    const MkScheduleLine *a = left;
    const MkScheduleLine *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (takes_no_time(a) != takes_no_time(b))
        return takes_no_time(a) ? -1 : 1;
    return a->line - b->line;
}

/* One copy of each, because a long schedule has few. */
static const char *keep_name(Schedule *schedule, const char *name) {
    const json_t *known = json_object_get(schedule->lasting_names, name);
    if (known)
        return schedule->names.items[json_integer_value(known)];
    const char *copy = mk_arena_copy(&schedule->stage->world->arena, name, schedule->stage->diag);
    const size_t number = schedule->names.count;
    if (copy && mk_array_push(&schedule->names, copy))
        json_object_set_new(schedule->lasting_names, name, json_integer((json_int_t)number));
    return copy;
}

/* The actor's own, or the example's if it has the joints for that. */
static bool find_walk(MkStageReader *stage, const MkActor *actor, const MkClip **clip) {
    MkValue holders[2];
    const MkValue own = mk_stage_actor_member(stage, actor->name, "walk", holders);
    if (own.json)
        return (*clip = mk_stage_clip(stage, &own, actor->puppet->rig)) != NULL;
    const MkValue example =
        mk_value_root(json_string("@walk"), stage->document->where, &(MkDiag){0});
    *clip =
        example.json && mk_keys_find(&actor->puppet->rig->joint_keys, "left_hip", &(uint32_t){0})
            ? mk_stage_clip(stage, &example, actor->puppet->rig)
            : NULL;
    json_decref(example.json);
    return true;
}

static bool play_prop_entry(Schedule *schedule, const MkScheduleLine *entry, MkActor *actor) {
    size_t number = 0;
    uint32_t hand = 0;
    if (!find_actor(schedule, entry, entry->names[0], &number))
        return false;
    MkActor *prop = &schedule->stage->world->actors[number];
    if (entry->kind == MK_VERB_TAKE)
        return mk_rig_find_node(actor->puppet->rig,
                                *entry->names[1] ? entry->names[1] : "right_hand",
                                where_of(schedule, entry), &hand, schedule->stage->diag) &&
               mk_timeline_take(&schedule->timelines, actor, prop, hand, entry->start);
    const MkPlace *place = find_place(schedule, entry, entry->names[1]);
    return place && mk_timeline_put(&schedule->timelines, actor, prop, place, entry->start);
}

/* `next` is when the actor's next activity starts. */
static bool play_entry(Schedule *schedule, const MkScheduleLine *entry, double next) {
    MkTimelines *timelines = &schedule->timelines;
    MkActor *actor = &schedule->stage->world->actors[entry->actor];
    const MkTimeSlot slot = {entry->start, entry->is_open ? next : entry->end, entry->is_open};
    const MkPlace *place = NULL;
    const MkClip *clip = NULL;
    const char *name = NULL;
    timelines->where = where_of(schedule, entry);
    if (slot.is_open && slot.end == slot.start)
        return mk_fail(timelines->diag, "overlapping-activities", timelines->where,
                       "%s starts this at %.15g, and another activity too" MK_CURE
                       "move one of the two",
                       actor->name, slot.start);
    switch (entry->kind) {
    case MK_VERB_ACTIVITY:
        return (name = keep_name(schedule, entry->names[0])) &&
               mk_gesture_perform(schedule->stage, timelines, actor, name, slot);
    case MK_VERB_WALK:
        return (place = find_place(schedule, entry, entry->names[0])) &&
               find_walk(schedule->stage, actor, &clip) &&
               mk_timeline_walk(timelines, actor, place, clip, slot);
    case MK_VERB_APPEAR:
        return (!*entry->names[0] || (place = find_place(schedule, entry, entry->names[0]))) &&
               mk_timeline_appear(timelines, actor, place, entry->start);
    case MK_VERB_LEAVE: return mk_timeline_leave(timelines, actor, entry->start);
    default: return play_prop_entry(schedule, entry, actor);
    }
}

static MkSpan span_of(const Schedule *schedule) {
    const MkWorld *world = schedule->stage->world;
    MkSpan span = {schedule->entries[0].start > LONGEST_LEAD_IN
                       ? schedule->entries[0].start
                       : fmin(schedule->entries[0].start, 0),
                   schedule->entries[schedule->count - 1].start, false};
    for (size_t i = 0; i < world->actor_count; i++) {
        const MkActionSpan *last = mk_actor_action(&world->actors[i], INFINITY);
        if (last)
            span.to = fmax(span.to, isfinite(last->end)
                                        ? last->end
                                        : last->start + (last->clip ? last->clip->duration : 0));
    }
    return span;
}

static bool play_entries(Schedule *schedule) {
    MkWorld *world = schedule->stage->world;
    double *nexts =
        mk_alloc(schedule->count + world->actor_count, sizeof *nexts, schedule->stage->diag);
    if (!nexts)
        return false;
    qsort(schedule->entries, schedule->count, sizeof *schedule->entries, compare_entries);
    double *upcoming = nexts + schedule->count; /* for each actor */
    for (size_t i = 0; i < world->actor_count; i++)
        upcoming[i] = INFINITY;
    for (size_t i = schedule->count; i-- > 0;) {
        const MkScheduleLine *entry = &schedule->entries[i];
        nexts[i] = upcoming[entry->actor];
        if (entry->kind <= MK_VERB_WALK || entry->kind == MK_VERB_LEAVE)
            upcoming[entry->actor] = entry->start;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < schedule->count; i++)
        ok = play_entry(schedule, &schedule->entries[i], nexts[i]);
    free(nexts);
    world->span = span_of(schedule);
    return ok;
}

/* The stage names a file, or lists the lines. */
static bool read_text(const MkStageReader *reader, MkPath *path, MkBuffer *text) {
    const MkValue value = mk_value_member(reader->document, "schedule");
    const char *given = reader->settings->schedule;
    if (given || json_is_string(value.json)) {
        *path = given ? mk_path("%s", given) : mk_value_path(&value, json_string_value(value.json));
        return mk_text_read(path->text, MK_SOURCE_SCHEDULE, text, reader->diag);
    }
    *path = mk_path("%s (schedule)", value.where.file);
    for (size_t i = 0; i < json_array_size(value.json); i++) {
        const MkValue item = mk_value_item(&value, i);
        const char *line = "";
        if (!mk_value_text(&item, &line))
            return false;
        mk_buffer_printf(text, "%s\n", line);
    }
    return (!value.json || json_is_array(value.json) ||
            mk_value_reject(&value, "a file's name, or a list of lines")) &&
           mk_buffer_check(text, reader->diag);
}

bool mk_schedule_read(MkStageReader *reader) {
    const MkValue blend = mk_value_member(reader->document, "blend");
    MkPath path;
    MkBuffer text = {0};
    MkScheduleLineArray entries = {0};
    Schedule schedule = {.stage = reader,
                         .path = path.text,
                         .lasting_names = json_object(),
                         .timelines = {.world = reader->world, .diag = reader->diag}};
    bool ok =
        mk_value_seconds(&blend, &schedule.timelines.blend) &&
        (schedule.timelines.blend >= 0 || mk_value_reject(&blend, "seconds from 0")) &&
        mk_gestures_check(reader) && read_text(reader, &path, &text) &&
        (text.size == 0 || mk_schedule_lines_parse(text.data, path.text, &entries, reader->diag));
    schedule.entries = entries.items;
    schedule.count = entries.count;
    if (ok && schedule.count == 0 &&
        (reader->settings->schedule ||
         json_is_string(json_object_get(reader->document->json, "schedule"))))
        mk_note(reader->diag, "empty-schedule", MK_IN_FILE(path.text),
                "this schedule has no lines, so the actors idle");
    ok = ok && (schedule.count == 0 || (look_up_names(&schedule) && play_entries(&schedule)));
    mk_timelines_free(&schedule.timelines);
    json_decref(schedule.lasting_names);
    mk_array_free(&schedule.names);
    mk_array_free(&entries);
    mk_buffer_free(&text);
    return ok;
}
