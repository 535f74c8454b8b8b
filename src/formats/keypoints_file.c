#include "formats/keypoints_file.h"

#include "formats/json_out.h"

json_t *mk_keypoints_to_json(const MkRig *rig, const MkFrame *frame) {
    MkKeypoint *points = mk_keypoints_find(rig, frame, &(MkDiag){0});
    json_t *list = points ? json_array() : NULL;
    for (size_t i = 0; list && i < rig->joint_count; i++)
        list = mk_json_append(
            list,
            json_pack("{ss so so sb}", "key", mk_joint_key(rig, i).text, "world",
                      mk_json_floats(points[i].world.raw, 3), "pixel",
                      points[i].has_pixel ? mk_json_floats(points[i].pixel.raw, 2) : json_null(),
                      "visible", points[i].visible));
    free(points);
    return list;
}
