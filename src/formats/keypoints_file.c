#include "formats/keypoints_file.h"

#include "formats/json_out.h"
#include "world/world.h"

static json_t *point_to_json(const MkKeypoint *point, const MkPosedActor *drawn, size_t joint) {
    const MkKeyText key = mk_joint_key(drawn->rig, joint);
    return json_pack("{so so so sb}", "key",
                     drawn->name ? json_string(mk_actor_key(drawn->name, key.text).text)
                                 : json_string(key.text),
                     "world", mk_json_floats(point->world.raw, 3), "pixel",
                     point->has_pixel ? mk_json_floats(point->pixel.raw, 2) : json_null(),
                     "visible", point->visible);
}

json_t *mk_keypoints_to_json(const MkFrame *frame) {
    MkKeypoint *points = mk_keypoints_find(frame, &(MkDiag){0});
    json_t *list = points ? json_array() : NULL;
    const MkKeypoint *next = points;
    for (size_t i = 0; list && i < frame->list->drawn_count; i++)
        for (size_t joint = 0; joint < frame->list->drawn[i].rig->joint_count; joint++)
            list = mk_json_append(list, point_to_json(next++, &frame->list->drawn[i], joint));
    free(points);
    return list;
}
