#include "scene/timeline.h"

static const double WALK_BLEND_SECONDS = 0.3;
/* People walk about this many times their own height in a second. */
static const double HEIGHTS_PER_SECOND = 0.75;

static bool report_conflict(const MkTimelines *timelines, const MkActor *actor,
                            const char *message) {
    return mk_fail(timelines->diag, "bad-schedule", timelines->where, "%s %s", actor->name,
                   message);
}

static MkActionSpan *last_action(const MkActor *actor) {
    return actor->actions.count > 0 ? mk_array_last(&actor->actions) : NULL;
}

static MkLocationSpan *last_location(const MkActor *actor) {
    return mk_array_last(&actor->locations);
}

static bool check_not_busy(const MkTimelines *timelines, const MkActor *actor, double time) {
    const MkActionSpan *last = last_action(actor);
    if (last_location(actor)->kind == MK_LOCATION_ABSENT)
        mk_warn(timelines->diag, "absent-actor", timelines->where,
                "%s has left, so this is not seen" MK_CURE "have it appear first", actor->name);
    return !last || last->end <= time ||
           mk_fail(timelines->diag, "overlapping-activities", timelines->where,
                   "%s starts this at %.15g, before the end of line %d (%s%s)" MK_CURE
                   "move one of the two",
                   actor->name, time, last->line, last->is_walk ? "the walk to " : "", last->name);
}

/* Loads the scratch pose with the values that the actor's earlier gestures hold. */
static bool load_held_pose(MkTimelines *timelines, const MkActor *actor) {
    MkPartialPose *pose = &timelines->scratch;
    if (pose->rig != actor->puppet->rig) {
        mk_partial_pose_free(pose);
        if (!mk_partial_pose_init(pose, actor->puppet->rig, timelines->diag))
            return false;
    }
    if (last_action(actor))
        mk_partial_pose_copy(pose, last_action(actor)->after);
    else
        mk_partial_pose_clear(pose);
    return true;
}

/* Returns a copy of the scratch pose that lasts as long as the world, and may be shared. */
static const MkPartialPose *intern_held_pose(MkTimelines *timelines) {
    const uint64_t hash = mk_partial_pose_hash(&timelines->scratch);
    const size_t slot = hash % MK_COUNT(timelines->recent);
    if (!timelines->recent[slot].pose || timelines->recent[slot].hash != hash) {
        timelines->recent[slot].hash = hash;
        timelines->recent[slot].pose =
            mk_partial_pose_clone(&timelines->scratch, &timelines->world->arena, timelines->diag);
    }
    return timelines->recent[slot].pose;
}

/* A walk leaves the actor standing, so whatever its clip drives returns to the actor's base pose.
 * So do the position and the orientation. */
static void release_after_walk(const MkClip *clip, MkPoseMask *is_set) {
    if (clip)
        mk_clip_mark_driven(clip, false, is_set);
    *is_set = (MkPoseMask){.dofs = is_set->dofs};
}

static void hold_after_gesture(const MkActor *actor, const MkClip *clip, double played,
                               MkPartialPose *held) {
    if (mk_actor_sample(actor, clip, played, 1, false, &held->pose))
        held->is_set.position[MK_AXIS_X] = held->is_set.position[MK_AXIS_Z] = true;
    mk_clip_mark_driven(clip, true, &held->is_set);
}

/* `played` is the time in the clip, in seconds, at which the action ends. */
static bool add_action(MkTimelines *timelines, MkActor *actor, MkActionSpan action, double played) {
    if (!load_held_pose(timelines, actor))
        return false;
    action.before = last_action(actor) ? last_action(actor)->after : intern_held_pose(timelines);
    if (!action.before)
        return false;
    if (action.is_walk)
        release_after_walk(action.clip, &timelines->scratch.is_set);
    else if (action.clip && isfinite(played))
        hold_after_gesture(actor, action.clip, played, &timelines->scratch);
    action.after = intern_held_pose(timelines);
    action.line = timelines->where.line;
    if (action.clip) {
        const bool travels_without_bound = !action.is_walk && action.clip->loops &&
                                           played > action.clip->duration &&
                                           glms_vec3_norm2(mk_clip_loop_offset(action.clip)) > 0;
        /* Each axis of the position may be held from a different clip, hence the square root of
         * 3. */
        actor->max_travel =
            travels_without_bound
                ? INFINITY
                : fmaxf(actor->max_travel, glms_vec3_norm(actor->base.position) +
                                               sqrtf(3) * (action.clip->reach +
                                                           (actor->clip ? actor->clip->reach : 0)));
    }
    return action.after &&
           (mk_array_push(&actor->actions, action) || mk_fail_memory(timelines->diag));
}

static bool add_open_gesture(MkTimelines *timelines, MkActor *actor, MkActionSpan action,
                             const MkClipSequence *sequence, MkTimeSlot slot) {
    for (size_t i = 0; i < sequence->count && (i == 0 || action.end < slot.end); i++) {
        action.start = i == 0 ? slot.start : action.end;
        action.clip = sequence->clips[i];
        action.end = i + 1 < sequence->count ? fmin(action.start + action.clip->duration, slot.end)
                                             : slot.end;
        if (!add_action(timelines, actor, action, action.end - action.start))
            return false;
    }
    return true;
}

bool mk_timeline_gesture(MkTimelines *timelines, MkActor *actor, const char *name,
                         const MkClipSequence *sequence, MkTimeSlot slot) {
    const double length = slot.end - slot.start;
    MkActionSpan action = {.start = slot.start,
                           .end = slot.end,
                           .rate = 1,
                           .blend = fmin(timelines->blend, length / 2),
                           .name = name};
    if (!check_not_busy(timelines, actor, slot.start))
        return false;
    if (sequence->count == 0)
        return add_action(timelines, actor, action, 0);
    if (slot.is_open)
        return add_open_gesture(timelines, actor, action, sequence, slot);

    double total = 0;
    for (size_t i = 0; i < sequence->count; i++)
        total += sequence->clips[i]->duration;
    const double repetitions = sequence->repeats && total > 0 ? fmax(1, round(length / total)) : 1;
    double fraction_done = 0;
    for (size_t i = 0; i < sequence->count; i++) {
        action.clip = sequence->clips[i];
        action.start = i == 0 ? slot.start : action.end;
        fraction_done += total > 0 ? action.clip->duration / total : 1 / (double)sequence->count;
        action.end = i + 1 < sequence->count ? fmin(slot.start + length * fraction_done, slot.end)
                                             : slot.end;
        action.rate = total * repetitions / length;
        action.blend = fmin(timelines->blend, (action.end - action.start) / 2);
        if (!add_action(timelines, actor, action, action.clip->duration * repetitions))
            return false;
    }
    return true;
}

static bool add_location(const MkTimelines *timelines, MkActor *actor, MkLocationSpan location) {
    if (location.start < last_location(actor)->start)
        return report_conflict(timelines, actor,
                               mk_phrase("is still walking, until %.15g" MK_CURE
                                         "move this line, or end the walk sooner",
                                         last_location(actor)->start)
                                   .text);
    return mk_array_push(&actor->locations, location) || mk_fail_memory(timelines->diag);
}

static bool check_standing(const MkTimelines *timelines, const MkActor *actor) {
    const MkLocationKind kind = last_location(actor)->kind;
    return kind == MK_LOCATION_STANDING ||
           report_conflict(timelines, actor,
                           kind == MK_LOCATION_ABSENT
                               ? "is not on the stage" MK_CURE "have it appear first"
                               : "is being carried" MK_CURE "have it put down first");
}

static MkLocationSpan standing_at(const MkPlace *place, double facing, double time) {
    return (MkLocationSpan){
        .start = time,
        .kind = MK_LOCATION_STANDING,
        .spot = {place->spot.position, place->has_facing ? place->spot.facing : facing},
        .place = place->name};
}

/* Returns the speed of an actor whose walk does not travel. A model may be in any units. */
static double default_speed(const MkActor *actor) {
    const double height = mk_extent_height(&actor->puppet->extent);
    const bool has_size = actor->puppet->rig->instances.count > 0 && height > 0;
    return actor->base.scale * (has_size ? HEIGHTS_PER_SECOND * height : 1);
}

bool mk_timeline_walk(MkTimelines *timelines, MkActor *actor, const MkPlace *place,
                      const MkClip *clip, MkTimeSlot slot) {
    if (!check_standing(timelines, actor) || !check_not_busy(timelines, actor, slot.start))
        return false;
    const MkSpot from = last_location(actor)->spot;
    const double distance = glms_vec3_distance(from.position, place->spot.position);
    const double stride = clip ? glms_vec3_norm(mk_clip_travel(clip)) * actor->base.scale : 0;
    /* The clip plays for exactly as long as it takes to cover the distance, so that the feet do not
     * slide. */
    const double played = clip && stride > 0 ? distance / stride * clip->duration
                          : slot.is_open     ? distance / default_speed(actor)
                                             : slot.end - slot.start;
    const double end = slot.is_open ? fmin(slot.start + played, slot.end) : slot.end;
    /* A walk that is cut off stops at the point that it has reached. */
    const bool is_cut_off = slot.is_open && slot.start + played > slot.end;
    const MkPlace stop = {
        .spot.position = glms_vec3_lerp(from.position, place->spot.position,
                                        is_cut_off ? (float)((end - slot.start) / played) : 0)};
    const MkActionSpan action = {slot.start,
                                 end,
                                 clip,
                                 slot.is_open ? 1 : played / (end - slot.start),
                                 fmin(WALK_BLEND_SECONDS, (end - slot.start) / 2),
                                 .name = place->name,
                                 .is_walk = true};
    return add_action(timelines, actor, action, played) &&
           add_location(
               timelines, actor,
               (MkLocationSpan){.start = slot.start, .kind = MK_LOCATION_WALKING, .spot = from}) &&
           add_location(timelines, actor,
                        standing_at(is_cut_off ? &stop : place,
                                    mk_heading(from, place->spot.position), end));
}

/* A gesture that takes no time only sets the pose that the actor will appear in. */
static void note_unseen_actions(const MkTimelines *timelines, const MkActor *actor,
                                double appearance) {
    for (size_t i = 0; i < actor->actions.count; i++) {
        const MkActionSpan *action = &actor->actions.items[i];
        if (action->start < appearance && action->start < action->end) {
            mk_note(timelines->diag, "absent-actor", timelines->where,
                    "%s is absent until this line, so line %d (%s) starts unseen" MK_CURE
                    "have it appear first",
                    actor->name, action->line, action->name);
            return;
        }
    }
}

bool mk_timeline_appear(MkTimelines *timelines, MkActor *actor, const MkPlace *place, double time) {
    MkLocationSpan *last = last_location(actor);
    /* An actor whose first change of location is to appear is absent until then. */
    if (actor->locations.count == 1) {
        last->kind = MK_LOCATION_ABSENT;
        note_unseen_actions(timelines, actor, time);
    }
    if (last->kind != MK_LOCATION_ABSENT)
        return report_conflict(timelines, actor,
                               "is on the stage already" MK_CURE "have it leave first");
    return add_location(timelines, actor,
                        standing_at(place ? place : &(MkPlace){last->place, last->spot, true},
                                    last->spot.facing, time));
}

bool mk_timeline_leave(MkTimelines *timelines, MkActor *actor, double time) {
    MkLocationSpan location = *last_location(actor);
    location.start = time;
    location.kind = MK_LOCATION_ABSENT;
    const MkActionSpan *last = last_action(actor);
    if (last && !last->is_walk && last->end > time)
        mk_warn(timelines->diag, "absent-actor", timelines->where,
                "%s leaves before the end of line %d (%s)" MK_CURE "move one of the two",
                actor->name, last->line, last->name);
    return check_standing(timelines, actor) && add_location(timelines, actor, location);
}

bool mk_timeline_take(MkTimelines *timelines, MkActor *actor, MkActor *prop, uint32_t hand,
                      double time) {
    if (prop == actor || prop->has_carried || actor->was_carried)
        return report_conflict(timelines, prop == actor || actor->was_carried ? actor : prop,
                               "would both carry and be carried" MK_CURE
                               "a prop cannot take another");
    actor->has_carried = prop->was_carried = true;
    const MkLocationSpan location = {
        time, MK_LOCATION_CARRIED,       (uint32_t)(actor - timelines->world->actors),
        hand, last_location(prop)->spot, NULL};
    const bool is_handed_over = last_location(prop)->kind == MK_LOCATION_CARRIED;
    return check_standing(timelines, actor) &&
           (is_handed_over || check_standing(timelines, prop)) &&
           add_location(timelines, prop, location);
}

bool mk_timeline_put(MkTimelines *timelines, MkActor *actor, MkActor *prop, const MkPlace *place,
                     double time) {
    const MkLocationSpan *last = last_location(prop);
    if (last->kind != MK_LOCATION_CARRIED || &timelines->world->actors[last->holder] != actor)
        return report_conflict(
            timelines, actor,
            mk_phrase("is not carrying %s" MK_CURE "have it take that first", prop->name).text);
    return add_location(timelines, prop,
                        standing_at(place, last_location(actor)->spot.facing, time));
}

void mk_timelines_free(MkTimelines *timelines) {
    mk_partial_pose_free(&timelines->scratch);
}
