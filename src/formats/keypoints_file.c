#include "formats/keypoints_file.h"

#include "formats/json_out.h"
#include "scene/world.h"

static json_t *point_to_json(const MkKeypoint *point, const MkPosedActor *actor, size_t joint) {
    const MkKeyText key = mk_joint_key(actor->rig, joint);
    return json_pack("{so so so sb}", "key",
                     actor->name ? json_string(mk_actor_key(actor->name, key.text).text)
                                 : json_string(key.text),
                     "world", mk_json_floats(point->world.raw, 3), "pixel",
                     point->has_pixel ? mk_json_floats(point->pixel.raw, 2) : json_null(),
                     "visible", point->visible);
}

json_t *mk_keypoints_to_json(const MkPosedScene *scene, const MkFrame *frame) {
    MkKeypoint *points = mk_keypoints_find(scene, frame, &(MkDiag){0});
    json_t *list = points ? json_array() : NULL;
    const MkKeypoint *next = points;
    for (size_t i = 0; list && i < scene->actor_count; i++)
        for (size_t joint = 0; joint < scene->actors[i].rig->joint_count; joint++)
            list = mk_json_append(list, point_to_json(next++, &scene->actors[i], joint));
    free(points);
    return list;
}
