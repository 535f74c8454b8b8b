#include "import/gltf/draco.h"

#include "import/assets/decoder.h"
#include "import/draco/module.h"
#include "import/gltf/accessor.h"
#include "import/gltf/buffers.h"
#include "import/gltf/container.h"

#include <string.h>

#define EXTENSION "KHR_draco_mesh_compression"
#define DRACO(name) ((__typeof__(name) *)mk_decoder_function(MK_DECODER_DRACO, #name))

/* Stands for the indices, in place of an attribute's id. */
#define INDICES SIZE_MAX

/* An output is an accessor that a compressed primitive fills. Those of one primitive are together,
 * and its indices come first. */
typedef struct Output {
    MkAccessor *accessor;
    size_t id;
    const MkGltfView *view;
    size_t mesh, primitive; /* for messages */
} Output;

typedef struct Plan {
    MkGltf *gltf;
    MK_ARRAY(Output) outputs;
    const MkGltfView **sources; /* for each accessor, the view that fills it, or NULL */
    size_t number_count;        /* as the accessors claim */
} Plan;

static const json_t *extension_of(const MkValue *primitive) {
    return mk_gltf_extension(primitive, EXTENSION, &(MkGltfExtension){0})->json;
}

bool mk_gltf_uses_draco(const MkValue *primitive) {
    return extension_of(primitive) && mk_decoder_load(MK_DECODER_DRACO)->library;
}

/* Primitives that differ only in their materials share their accessors, which are filled once. */
static bool add_output(Plan *plan, const MkValue *index, size_t most_width, Output output) {
    if (!mk_gltf_find_accessor(plan->gltf, index, 1, most_width, &output.accessor))
        return false;
    if (!output.accessor)
        return true;
    const MkGltfView **source = &plan->sources[output.accessor->value.index];
    if (*source)
        return *source == output.view ||
               mk_gltf_fail(index, "two compressed meshes fill accessors[%zu]" MK_GLTF_EXPORT_AGAIN,
                            output.accessor->value.index);
    *source = output.view;
    plan->number_count += output.accessor->elements.count * output.accessor->width;
    return mk_array_push(&plan->outputs, output) || mk_fail_memory(plan->gltf->diag);
}

static bool add_primitive(Plan *plan, size_t mesh, const MkValue *primitive) {
    MkGltfExtension storage;
    const MkValue *extension = mk_gltf_extension(primitive, EXTENSION, &storage);
    const MkValue mode = mk_value_member(primitive, "mode");
    if (!extension->json || (mode.json && json_number_value(mode.json) < 4))
        return true;
    const MkValue view = mk_value_member(extension, "bufferView");
    const MkValue ids = mk_value_member(extension, "attributes");
    const MkValue attributes = mk_value_member(primitive, "attributes");
    const MkValue indices = mk_value_member(primitive, "indices");
    const bool has_plain_data = json_object_get(
        json_array_get(plan->gltf->lists[MK_GLTF_ACCESSORS].json,
                       (size_t)json_number_value(json_object_get(attributes.json, "POSITION"))),
        "bufferView");
    MkPhrase key;
    if (!mk_gltf_uses_draco(primitive))
        return (has_plain_data && !mk_gltf_requires(plan->gltf, EXTENSION)) ||
               mk_decoder_require(MK_DECODER_DRACO, EXTENSION, mk_value_where(primitive, &key),
                                  primitive->diag);
    Output output = {.id = INDICES, .mesh = mesh, .primitive = primitive->index};
    if (!mk_gltf_require(&view) || !mk_gltf_require(&ids) || !mk_gltf_check_object(&ids) ||
        !mk_gltf_require(&indices) || !mk_gltf_find_view(plan->gltf, extension, &output.view) ||
        !add_output(plan, &indices, 1, output))
        return false;
    MK_EACH_MEMBER (&ids, id) {
        const MkValue index = mk_value_member(&attributes, id.key);
        if (!mk_gltf_size(&ids, id.key, &output.id) || !add_output(plan, &index, 16, output))
            return false;
    }
    return true;
}

static bool fail_in(const Plan *plan, const Output *output, const char *problem, MkDiag *diag) {
    const MkPhrase key = mk_phrase("meshes[%zu].primitives[%zu].extensions." EXTENSION,
                                   output->mesh, output->primitive);
    return mk_fail(diag, "bad-gltf", ((MkWhere){plan->gltf->model->path, 0, key.text}),
                   "the compressed mesh is damaged: %s" MK_GLTF_EXPORT_AGAIN, problem);
}

static MkElements layout_of(const Output *output, size_t count) {
    const MkComponentType type =
        output->id == INDICES ? MK_COMPONENT_U32 : output->accessor->elements.type;
    return (MkElements){
        .count = count, .stride = output->accessor->width * mk_component_size(type), .type = type};
}

/* Draco splits some vertices and drops some triangles, and not every exporter corrects its
 * accessors for that. So the stream's own counts are used, unless they are far from the claim. */
static bool is_plausible(size_t count, size_t claimed) {
    return count <= 6 * claimed && claimed <= 6 * count;
}

/* Runs in the child. The reply holds each output's count, and then its elements. */
static bool decode_outputs(void *context, MkBuffer *reply, MkDiag *diag) {
    const Plan *plan = context;
    MkDracoCounts counts = {0};
    for (size_t i = 0; i < plan->outputs.count; i++) {
        const Output *output = &plan->outputs.items[i];
        const MkBytes stream = output->view->bytes;
        const char *problem = i == 0 || output->view != output[-1].view
                                  ? DRACO(mk_draco_decode)(stream.data, stream.size, &counts)
                                  : NULL;
        if (problem)
            return fail_in(plan, output, problem, diag);
        const MkAccessor *accessor = output->accessor;
        const MkElements layout =
            layout_of(output, output->id == INDICES ? 3 * counts.triangles : counts.vertices);
        if (!is_plausible(layout.count, accessor->elements.count))
            return fail_in(plan, output,
                           mk_phrase("it has %zu elements for accessors[%zu], whose count is %zu",
                                     layout.count, accessor->value.index, accessor->elements.count)
                               .text,
                           diag);
        mk_buffer_add(reply, &layout.count, sizeof layout.count);
        char *out = mk_buffer_extend(reply, layout.count * layout.stride);
        const int code =
            (int)json_number_value(json_object_get(accessor->value.json, "componentType"));
        if (out && output->id == INDICES)
            DRACO(mk_draco_copy_indices)(out);
        else if (out && !DRACO(mk_draco_copy_attribute)(output->id, code, accessor->width, out))
            return fail_in(plan, output,
                           mk_phrase("it has no attribute %zu that fits accessors[%zu]", output->id,
                                     accessor->value.index)
                               .text,
                           diag);
    }
    return true;
}

static bool fill_outputs(Plan *plan) {
    MkGltf *gltf = plan->gltf;
    if (!mk_array_push(&gltf->owned_buffers, (MkBuffer){0}))
        return mk_fail_memory(gltf->diag);
    MkBuffer *reply = mk_array_last(&gltf->owned_buffers);
    /* A number takes about a quarter of a byte in a typical stream. */
    if (!mk_decoder_run(MK_DECODER_DRACO, decode_outputs, plan, plan->number_count / 4, reply,
                        (MkWhere){gltf->model->path, 0, "meshes"}, gltf->diag))
        return false;
    const char *next = reply->data;
    for (size_t i = 0; i < plan->outputs.count; i++) {
        const Output *output = &plan->outputs.items[i];
        size_t count = 0;
        memcpy(&count, next, sizeof count);
        MkElements *elements = &output->accessor->elements;
        *elements = layout_of(output, count);
        elements->data = next + sizeof count;
        next = elements->data + count * elements->stride;
    }
    return true;
}

bool mk_gltf_decompress_draco(MkGltf *gltf) {
    Plan plan = {gltf,
                 .sources = mk_arena_alloc(&gltf->scratch, mk_gltf_count(gltf, MK_GLTF_ACCESSORS),
                                           sizeof(const MkGltfView *), gltf->diag)};
    bool ok = plan.sources != NULL;
    for (size_t i = 0; ok && i < mk_gltf_count(gltf, MK_GLTF_MESHES); i++) {
        const MkValue mesh = mk_value_item(&gltf->lists[MK_GLTF_MESHES], i);
        const MkValue primitives = mk_value_member(&mesh, "primitives");
        for (size_t j = 0; ok && j < json_array_size(primitives.json); j++) {
            const MkValue primitive = mk_value_item(&primitives, j);
            ok = add_primitive(&plan, i, &primitive);
        }
    }
    ok = ok && (plan.outputs.count == 0 || fill_outputs(&plan));
    mk_array_free(&plan.outputs);
    return ok;
}
