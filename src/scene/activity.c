#include "scene/activity.h"

const char *const mk_activity_names[] = {"absent", "idle", "gesture", "walk", "carried", NULL};

MkActivity mk_actor_activity(const MkWorld *world, const MkActor *actor, double time) {
    const MkLocationSpan *location = mk_actor_location(actor, time);
    const MkActor *holder =
        location->kind == MK_LOCATION_CARRIED ? &world->actors[location->holder] : NULL;
    if (mk_actor_location(holder ? holder : actor, time)->kind == MK_LOCATION_ABSENT)
        return (MkActivity){.kind = MK_ACTIVITY_ABSENT};
    if (holder)
        return (MkActivity){.kind = MK_ACTIVITY_CARRIED, .subject = holder->name};
    const MkActionSpan *action = mk_actor_action(actor, time);
    if (!action || time >= action->end)
        return (MkActivity){.kind = MK_ACTIVITY_IDLE, .place = location->place};

    /* A gesture has one action for each of its clips, so find all that came from the same line. */
    const MkActionSpan *const actions = actor->actions.items;
    const MkActionSpan *first = action;
    const MkActionSpan *last = action;
    while (first > actions && first[-1].line == action->line)
        first--;
    while (last + 1 < actions + actor->actions.count && last[1].line == action->line)
        last++;
    return (MkActivity){action->is_walk ? MK_ACTIVITY_WALK : MK_ACTIVITY_GESTURE,
                        action->name,
                        location->place,
                        first->start,
                        last->end,
                        action->line};
}

MkPhrase mk_activity_describe(MkActivity activity) {
    static const char *const prefixes[] = {"absent", "idle", "", "walks to ", "carried by "};
    return mk_phrase("%s%s%s%s", prefixes[activity.kind], activity.subject ? activity.subject : "",
                     activity.place ? ", at " : "", activity.place ? activity.place : "");
}
