#include "import/draco/module.h"

#include <cstring>
#include <draco/compression/decode.h>

namespace {

std::unique_ptr<draco::Mesh> mesh;
std::string problem;

template <typename Component>
bool copy_as(const draco::PointAttribute &attribute, size_t width, char *out) {
    Component element[16];
    for (draco::PointIndex i(0); i < mesh->num_points(); ++i, out += width * sizeof(Component)) {
        const draco::AttributeValueIndex index = attribute.mapped_index(i);
        if (index.value() >= attribute.size() ||
            !attribute.ConvertValue(index, static_cast<int8_t>(width), element))
            return false;
        std::memcpy(out, element, width * sizeof(Component));
    }
    return true;
}

} // namespace

const char *mk_draco_decode(const char *data, size_t size, MkDracoCounts *counts) try {
    draco::DecoderBuffer buffer;
    buffer.Init(data, size);
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok()) {
        problem = result.status().error_msg_string();
        return problem.c_str();
    }
    mesh = std::move(result).value();
    *counts = {mesh->num_points(), mesh->num_faces()};
    return nullptr;
} catch (const std::exception &) {
    return "it asks for far more memory than its accessors need";
}

void mk_draco_copy_indices(char *out) {
    for (draco::FaceIndex i(0); i < mesh->num_faces(); ++i) {
        for (const draco::PointIndex &corner : mesh->face(i)) {
            const uint32_t index = corner.value();
            std::memcpy(out, &index, sizeof index);
            out += sizeof index;
        }
    }
}

bool mk_draco_copy_attribute(size_t id, int type, size_t width, char *out) {
    const draco::PointAttribute *attribute =
        id <= UINT32_MAX ? mesh->GetAttributeByUniqueId(static_cast<uint32_t>(id)) : nullptr;
    if (attribute == nullptr)
        return false;
    switch (type) {
    case 5120: return copy_as<int8_t>(*attribute, width, out);
    case 5121: return copy_as<uint8_t>(*attribute, width, out);
    case 5122: return copy_as<int16_t>(*attribute, width, out);
    case 5123: return copy_as<uint16_t>(*attribute, width, out);
    case 5125: return copy_as<uint32_t>(*attribute, width, out);
    default: return copy_as<float>(*attribute, width, out);
    }
}
