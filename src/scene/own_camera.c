#include "scene/own_camera.h"

#include <string.h>

const MkOwnCamera *mk_rig_find_camera(const MkRig *rig, const char *text) {
    uint32_t index = 0;
    if (rig->cameras.count > 0 && mk_keys_find_or_number(&rig->camera_keys, text, &index))
        return &rig->cameras.items[index];
    for (size_t i = 0; i < rig->cameras.count; i++)
        if (strcmp(mk_rig_node_name(rig, rig->cameras.items[i].node), text) == 0)
            return &rig->cameras.items[i];
    return NULL;
}

MkCamera mk_camera_on_node(MkCamera camera, const MkRig *rig, uint32_t node, const MkPose *pose) {
    const mat4s placed = mk_rig_place_node(rig, pose, node);
    /* A node that is scaled to nothing gives no direction. */
    if (!mk_matrix_is_within_limits(&placed) ||
        mk_are_parallel(mk_column(&placed, 1), mk_column(&placed, 2)))
        return camera;
    const float distance = glms_vec3_distance(camera.eye, camera.target);
    camera.eye = mk_column(&placed, 3);
    camera.target = mk_along(camera.eye, mk_normalize(mk_column(&placed, 2)),
                             -fmaxf(distance, 1000 * mk_camera_min_distance(camera.eye)));
    camera.up = mk_normalize(mk_column(&placed, 1));
    return camera;
}

MkCameraRequest mk_own_camera_request(const MkRig *rig, const MkOwnCamera *own,
                                      const MkPose *pose) {
    const MkModelCamera *lens = own->camera;
    /* The file gives no target. The root's distance is a fair one to orbit and zoom by. */
    const mat4s root = mk_rig_place_node(rig, pose, 0);
    MkCamera camera = mk_camera_on_node(mk_camera_course(), rig, own->node, pose);
    camera.target = mk_column(&root, 3);
    camera = mk_camera_on_node(camera, rig, own->node, pose);
    camera.projection = lens->projection;
    camera.fov = lens->fov;
    camera.height = lens->height;
    camera.near = lens->near;
    camera.far = lens->far;
    MkCameraRequest request = mk_camera_request_exact(&camera);
    request.stated &=
        ~((lens->near > 0 ? 0 : MK_CAMERA_NEAR) | (lens->far > 0 ? 0 : MK_CAMERA_FAR));
    request.node.value = own->node;
    request.node.is_set = true;
    return request;
}
