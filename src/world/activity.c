#include "world/activity.h"

const char *const mk_doing_names[] = {"absent", "idle", "gesture", "walk", "carried", NULL};

MkActivity mk_actor_activity(const MkWorld *world, const MkActor *actor, double time) {
    const MkStay *stay = mk_actor_stay(actor, time);
    const MkActor *holder = stay->kind == MK_STAY_CARRIED ? &world->actors[stay->holder] : NULL;
    if (mk_actor_stay(holder ? holder : actor, time)->kind == MK_STAY_ABSENT)
        return (MkActivity){.doing = MK_DOING_ABSENT};
    if (holder)
        return (MkActivity){.doing = MK_DOING_CARRIED, .subject = holder->name};
    const MkAct *act = mk_actor_act(actor, time);
    if (!act || time >= act->end)
        return (MkActivity){.doing = MK_DOING_IDLE, .place = stay->place};

    /* A gesture has an act for each of its clips. */
    const MkAct *const acts = MK_ITEMS(actor->acts, MkAct);
    const MkAct *first = act;
    const MkAct *last = act;
    while (first > acts && first[-1].line == act->line)
        first--;
    while (last + 1 < acts + MK_LENGTH(actor->acts, MkAct) && last[1].line == act->line)
        last++;
    return (MkActivity){act->is_walk ? MK_DOING_WALK : MK_DOING_GESTURE,
                        act->name,
                        stay->place,
                        first->start,
                        last->end,
                        act->line};
}

MkPhrase mk_activity_describe(MkActivity activity) {
    static const char *const leads[] = {"absent", "idle", "", "walks to ", "carried by "};
    return mk_phrase("%s%s%s%s", leads[activity.doing], activity.subject ? activity.subject : "",
                     activity.place ? ", at " : "", activity.place ? activity.place : "");
}
