#include "scene/framing.h"

#include "base/elementary.h"
#include "base/simd_maths.h"
#include "scene/item_reach.h"
#include "scene/shadow_reach.h"

/* A fitted camera has a narrow field of view, in degrees, because that distorts a figure less. A
 * camera with a given eye has the course camera's field of view instead. */
static const float FITTED_FOV = 30;

static float fov_of(const MkCameraRequest *request) {
    if (request->stated & MK_CAMERA_FOV)
        return request->camera.fov;
    return request->stated & MK_CAMERA_EYE ? mk_camera_course().fov : FITTED_FOV;
}

vec3s mk_usable_up(vec3s wanted, vec3s back) {
    if (!mk_are_parallel(wanted, back))
        return wanted;
    return mk_are_parallel(mk_vec3(0, 1, 0), back) ? mk_vec3(0, 0, -1) : mk_vec3(0, 1, 0);
}

static void set_directions(MkFraming *framing, vec3s back, vec3s up, float fov) {
    vec3s *axes = framing->axes;
    axes[2] = mk_normalize(back);
    axes[0] = mk_normalize(glms_vec3_cross(mk_usable_up(up, back), axes[2]));
    axes[1] = glms_vec3_cross(axes[2], axes[0]);

    framing->fov = fov;
    framing->half_height = (float)mk_tan(mk_radians(fov) / 2);
    const float slope = framing->half_height / framing->margin;
    for (int i = 0; i < MK_FRAMING_DIRECTIONS; i++) {
        const int axis = i / 2 % 3;
        framing->directions[i] = glms_vec3_scale(axes[axis], i % 2 ? -1 : 1);
        if (i >= MK_FIRST_SIDE)
            framing->directions[i] = mk_along(framing->directions[i], axes[2],
                                              axis == 0 ? slope * framing->aspect : slope);
        framing->reach[i] = -INFINITY;
    }
}

MkFraming mk_framing(const MkCameraRequest *request, MkSize size, float margin) {
    MkFraming framing = {.request = *request,
                         .size = size,
                         .aspect = (float)size.width / (float)size.height,
                         .margin = margin};
    const mat4s rotation = mk_mat4_mul(mk_rotation(MK_AXIS_Y, request->azimuth),
                                       mk_rotation(MK_AXIS_X, -request->elevation));
    set_directions(&framing, mk_column(&rotation, 2),
                   request->stated & MK_CAMERA_UP ? request->camera.up : mk_column(&rotation, 1),
                   fov_of(request));
    return framing;
}

static void choose_origin(MkFraming *framing, const MkDrawList *list) {
    const vec3s point =
        mk_transform_point(&list->items->model, mk_box_centre(list->items->mesh->bounds));
    framing->is_far_off = false;
    for (const MkDrawItem *item = list->items; item < list->items + list->count; item++) {
        if (!mk_distortion(&item->model).has_area)
            continue;
        framing->is_far_off = mk_is_far_off(point, mk_item_farthest(point, item));
        if (!framing->is_far_off)
            break;
    }
    framing->origin = framing->is_far_off ? point : glms_vec3_zero();
}

/* Works as mk_item_reach does, but measures from `origin`. The mesh's own vertices may be what is
 * far off, so they are measured from its centre, and only the centre is placed, in doubles. */
static float far_reach_of(const MkDrawItem *item, vec3s direction, vec3s origin) {
    const MkMesh *mesh = item->mesh;
    const vec3s centre = mk_box_centre(mesh->bounds);
    double to_centre = 0;
    for (int row = 0; row < 3; row++) {
        double offset = (double)item->model.raw[3][row] - origin.raw[row];
        for (int column = 0; column < 3; column++)
            offset += (double)item->model.raw[column][row] * centre.raw[column];
        to_centre += offset * direction.raw[row];
    }
    const vec3s local = mk_local_query_direction(&item->model, direction);
    float reach = mesh->is_sphere ? glms_vec3_norm(local) : -INFINITY;
    for (size_t i = 0; !mesh->is_sphere && i < mesh->vertex_count; i++)
        reach =
            fmaxf(reach, glms_vec3_dot(glms_vec3_sub(mesh->vertices[i].position, centre), local));
    return mk_allow_for_movement(item, direction, (float)to_centre + reach);
}

static void add_far_item(MkFraming *framing, const MkDrawItem *item) {
    if (mk_distortion(&item->model).has_area)
        for (int i = 0; i < MK_FRAMING_DIRECTIONS; i++)
            framing->reach[i] = fmaxf(framing->reach[i],
                                      far_reach_of(item, framing->directions[i], framing->origin));
}

enum { DIRECTION_VECTORS = (MK_FRAMING_DIRECTIONS + LANES - 1) / LANES };

/* Holds a framing's directions by their coordinates, with zeros to fill the last vector. */
typedef struct Directions {
    Triple of[DIRECTION_VECTORS];
} Directions;

/* Returns whether mk_placed_reach's upper bound exceeds the reach so far in any direction. It has
 * the same arithmetic, for several directions at once. */
static bool may_extend(const MkFraming *framing, const Directions *directions,
                       const MkDrawItem *item) {
    const MkBox *box = &item->mesh->bounds;
    float reaches[DIRECTION_VECTORS * LANES] = {0};
    memcpy(reaches, framing->reach, sizeof framing->reach);
    Mask exceeds = {0};
    for (size_t i = 0; i < DIRECTION_VECTORS; i++) {
        const Triple direction = directions->of[i];
        const Triple local = {dot(triple(mk_column(&item->model, 0)), direction),
                              dot(triple(mk_column(&item->model, 1)), direction),
                              dot(triple(mk_column(&item->model, 2)), direction)};
        const Triple corner = {choose(local.x > 0, floats(box->max.x), floats(box->min.x)),
                               choose(local.y > 0, floats(box->max.y), floats(box->min.y)),
                               choose(local.z > 0, floats(box->max.z), floats(box->min.z))};
        const Floats bound =
            dot(triple(mk_column(&item->model, 3)), direction) +
            (item->mesh->is_sphere ? square_root(dot(local, local)) : dot(corner, local));
        exceeds |= bound > (Floats)load(reaches + i * LANES);
    }
    return bits_of(exceeds);
}

/* A mesh is measured in slices of this many vertices, each of which stays in the cache while it is
 * measured in every direction. */
enum { VERTICES_PER_SLICE = 4096 };

static bool needs_slicing(const MkDrawItem *item) {
    return !item->mesh->is_sphere && item->mesh->vertex_count > VERTICES_PER_SLICE;
}

/* Makes `slice` the item with its mesh's next vertices, and the whole mesh's bounds. `mesh` holds
 * those, and starts zeroed. Returns false after the last. */
static bool next_slice(const MkDrawItem *item, MkMesh *mesh, MkDrawItem *slice) {
    const MkMesh *whole = item->mesh;
    const size_t first =
        mesh->vertices ? (size_t)(mesh->vertices - whole->vertices) + mesh->vertex_count : 0;
    const size_t left = whole->vertex_count - first;
    *mesh = *whole;
    mesh->vertices += first;
    mesh->vertex_count = left < VERTICES_PER_SLICE ? left : VERTICES_PER_SLICE;
    *slice = *item;
    slice->mesh = mesh;
    return left > 0;
}

static void add_item(MkFraming *framing, const MkDrawItem *item) {
    for (int i = 0; i < MK_FRAMING_DIRECTIONS; i++) {
        /* Visiting every vertex is worthwhile only if the mesh's box extends past the maximum so
         * far. */
        if (mk_item_reach(item, framing->directions[i], false) > framing->reach[i] &&
            mk_distortion(&item->model).has_area)
            framing->reach[i] =
                fmaxf(framing->reach[i], mk_item_reach(item, framing->directions[i], true));
    }
}

void mk_framing_add_items(MkFraming *framing, const MkDrawList *list) {
    if (list->count > 0 && !isfinite(framing->reach[0]))
        choose_origin(framing, list);
    Directions directions = {0};
    for (int i = 0; i < MK_FRAMING_DIRECTIONS; i++) {
        directions.of[i / LANES].x[i % LANES] = framing->directions[i].x;
        directions.of[i / LANES].y[i % LANES] = framing->directions[i].y;
        directions.of[i / LANES].z[i % LANES] = framing->directions[i].z;
    }
    for (const MkDrawItem *item = list->items; item < list->items + list->count; item++) {
        if (framing->is_far_off) {
            add_far_item(framing, item);
            continue;
        }
        if (!item->bend && item->facing != MK_FACING_UPRIGHT &&
            !may_extend(framing, &directions, item))
            continue;
        if (!needs_slicing(item)) {
            add_item(framing, item);
            continue;
        }
        MkMesh mesh = {0};
        for (MkDrawItem slice; next_slice(item, &mesh, &slice);)
            add_item(framing, &slice);
    }
}

/* A shadow is its item flattened by a shear, so it reaches as far in one direction as the item does
 * in another. */
static void add_shadow_of_slice(MkFraming *framing, const MkShadowLights *lights,
                                const MkDrawItem *item, vec3s slant) {
    for (int i = 0; i < MK_FRAMING_DIRECTIONS; i++) {
        vec3s direction = framing->directions[i];
        const float lean = glms_vec3_dot(direction, slant);
        const float rest = lean * (lights->level - framing->origin.y) +
                           lights->blur * glms_vec3_norm(mk_vec3(direction.x, 0, direction.z));
        direction.y -= lean;
        if (framing->is_far_off)
            framing->reach[i] =
                fmaxf(framing->reach[i], far_reach_of(item, direction, framing->origin) + rest);
        else if (mk_item_reach(item, direction, false) + rest > framing->reach[i])
            framing->reach[i] =
                fmaxf(framing->reach[i], mk_item_reach(item, direction, true) + rest);
    }
}

static void add_shadow(MkFraming *framing, const MkShadowLights *lights, const MkDrawItem *item,
                       vec3s slant) {
    if (!needs_slicing(item)) {
        add_shadow_of_slice(framing, lights, item, slant);
        return;
    }
    MkMesh mesh = {0};
    for (MkDrawItem slice; next_slice(item, &mesh, &slice);)
        add_shadow_of_slice(framing, lights, &slice, slant);
}

void mk_framing_add(MkFraming *framing, const MkDrawList *list) {
    mk_framing_add_items(framing, list);
    framing->scenery = mk_scenery_bounds(list);
    /* The ground is not seen from along it or from below. In perspective, the eye is still above it
     * when it looks up a little. */
    if (!(framing->request.stated & MK_CAMERA_EYE) &&
        framing->axes[2].y <
            (framing->request.camera.projection == MK_ORTHOGRAPHIC ? 0.01F : -0.25F))
        return;
    const MkShadowLights lights = mk_shadow_lights(list, framing->axes);
    vec3s slant;
    for (size_t light = 0; light < lights.count; light++)
        for (const MkDrawItem *item = list->items; item < list->items + list->count; item++)
            if (mk_shadow_slant(&lights, light, item, &slant) &&
                mk_distortion(&item->model).has_area)
                add_shadow(framing, &lights, item, slant);
}

float mk_framing_reach(const MkFraming *framing, int direction, vec3s point) {
    const float reach = isfinite(framing->reach[direction]) ? framing->reach[direction] : 1;
    return reach -
           glms_vec3_dot(framing->directions[direction], glms_vec3_sub(point, framing->origin));
}

bool mk_camera_sees_all(const MkCamera *camera, const MkDrawList *list, MkSize size) {
    MkFraming framing = {.aspect = (float)size.width / (float)size.height, .margin = 1};
    set_directions(&framing, glms_vec3_sub(camera->eye, camera->target), camera->up, camera->fov);
    mk_framing_add(&framing, list);
    if (!isfinite(framing.reach[0]))
        return true;
    for (int side = MK_FIRST_SIDE; side < MK_FRAMING_DIRECTIONS; side++)
        if (mk_framing_reach(&framing, side, camera->eye) > 0)
            return false;
    return mk_framing_reach(&framing, MK_TOWARDS_EYE, camera->eye) <= -camera->near &&
           mk_framing_reach(&framing, MK_AWAY_FROM_EYE, camera->eye) <= camera->far;
}

MkBox mk_figure_bounds(const MkDrawList *list) {
    MkFraming framing = mk_framing(&(MkCameraRequest){0}, (MkSize){1, 1}, 1);
    mk_framing_add_items(&framing, list);
    MkBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.max.raw[axis] = mk_framing_reach(&framing, 2 * axis, glms_vec3_zero());
        box.min.raw[axis] = -mk_framing_reach(&framing, 2 * axis + 1, glms_vec3_zero());
    }
    return box;
}
