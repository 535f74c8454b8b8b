#include "render/gl/draw_calls.h"

static MkInstance instance_of(const MkDrawItem *item, const MkPlacement *placement,
                              const MkMaterial *material, const MkStyle *style) {
    const mat4s rows = glms_mat4_transpose(placement->model_view);
    const MkFinish *finish = material->finish;
    const bool is_highlighted = item->glow > 0;
    const MkMaterial *colors = is_highlighted ? &item->material : material;
    MkInstance instance = {
        .diffuse = glms_vec4(colors->kd, item->glow),
        .specular =
            glms_vec4(style->no_specular ? glms_vec3_zero() : colors->ks, colors->shininess),
        .finish = glms_vec4(finish && !is_highlighted ? finish->emission : glms_vec3_zero(),
                            finish ? finish->opacity : 1),
        .push = glms_vec4(placement->bend.push, 0),
        .up = glms_vec4(placement->bend.up, placement->bend.base),
    };
    for (int i = 0; i < 3; i++) {
        instance.model_view_rows[i] = rows.col[i];
        instance.normal_columns[i] =
            glms_vec4(placement->distortion.normals[i], placement->distortion.thickness);
        if (style->pass == MK_PASS_ID)
            instance.diffuse.raw[i] = (float)(item->id >> (16 - 8 * i) & 0xFF) / 255;
    }
    return instance;
}

static void set_maps(MkDrawState *state, const MkFinish *finish, const MkMesh *mesh) {
    for (MkMapRole role = 0; role < MK_MAP_COUNT; role++)
        state->map_roles |= finish->maps[role].texture ? 1U << role : 0;
    if (state->map_roles == 0)
        return;
    state->maps = finish->maps;
    state->uv_ends[0] = mesh->uv_ends[0];
    state->uv_ends[1] = mesh->uv_ends[1];
}

/* Returns the GL state for a submesh. Outside the colour pass, a material's finish matters only if
 * it can cut holes in the surface. */
static MkDrawState state_of(const MkDrawItem *item, const MkPlacement *placement,
                            const MkSubmesh *submesh, MkPass pass) {
    const bool is_ray_cast = placement->technique != MK_DRAW_TRIANGLES;
    const bool is_see_through = mk_material_is_see_through(&submesh->material);
    const MkFinish *finish =
        pass == MK_PASS_COLOR || is_see_through ? submesh->material.finish : NULL;
    MkDrawState state = {
        .range = is_ray_cast ? (MkDrawRange){0}
                             : (MkDrawRange){item->mesh, submesh->first, submesh->count, NULL},
        .technique = placement->technique,
        .shader_flags = item->bend ? MK_WITH_SWAY : 0,
        .mirrors = !is_ray_cast && placement->distortion.mirrors};
    if (finish) {
        const bool is_only_emissive =
            item->glow == 0 &&
            glms_vec3_norm2(submesh->material.kd) + glms_vec3_norm2(submesh->material.ks) == 0 &&
            glms_vec3_max(finish->emission) > 0;
        state.shader_flags |= is_only_emissive ? MK_UNLIT : 0;
        set_maps(&state, finish, item->mesh);
        state.shader_flags |= MK_WITH_FINISH | (is_see_through ? MK_SEE_THROUGH : 0) |
                              (finish->blends ? MK_BLENDS : 0);
    }
    return state;
}

bool mk_gl_add_call(void *context, const MkDrawCall *call, MkDiag *diag) {
    MkBatches *batches = context;
    const MkFrame *frame = batches->viewpoint->frame;
    if (call->order != batches->order && !mk_batches_flush(batches, diag))
        return false;
    batches->order = call->order;

    const MkInstance instance =
        instance_of(call->item, call->placement, &call->submesh->material, &frame->style);
    MkDrawState state = state_of(call->item, call->placement, call->submesh, frame->style.pass);
    state.cull = call->cull;
    state.range.reordered = call->sorted_indices;
    if (frame->style.pass == MK_PASS_COLOR && frame->list->lighting.count > 0 &&
        glms_vec3_norm2(glms_vec3(instance.specular)) == 0)
        state.shader_flags |= MK_MATTE;
    /* Sorted indices are drawn at once, because the next call overwrites them. */
    return mk_batches_add(batches, &state, &instance, diag) &&
           (!call->sorted_indices || mk_batches_flush(batches, diag));
}
