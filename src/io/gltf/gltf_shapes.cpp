#include "io/gltf/gltf_shapes.h"

#include <algorithm>
#include <numeric>

#include "core/sort_unique.h"
#include "io/gltf/gltf_draco.h"
#include "io/gltf/gltf_extensions.h"
#include "io/text/input_limits.h"

namespace wend::detail {
namespace {

/// Three vertex numbers for each triangle of a list, a strip or a fan.
std::vector<std::uint32_t> ListTriangles(std::span<const double> order, int mode) {
    std::vector<std::uint32_t> corners;
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        for (const std::size_t at : {a, b, c}) corners.push_back(static_cast<std::uint32_t>(order[at]));
    };
    for (std::size_t k = 2; k < order.size(); ++k) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) add(0, k - 1, k);
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) add(k - 2, k - 1 + k % 2, k - k % 2);
        if (mode == TINYGLTF_MODE_TRIANGLES && k % 3 == 2) add(k - 2, k - 1, k);
    }
    return corners;
}

/// The elements of a list, each `width` numbers, that `used` names.
std::vector<double> Picked(std::span<const double> numbers, std::size_t width,
                           std::span<const std::uint32_t> used) {
    std::vector<double> picked;
    picked.reserve(used.size() * width);
    for (const std::uint32_t vertex : used)
        std::ranges::copy(numbers.subspan(vertex * width, width), std::back_inserter(picked));
    return picked;
}

}  // namespace

GltfShape GltfShapes::Read(const tinygltf::Primitive& primitive, std::span<const double> morphWeights,
                           bool isSkinned, const std::string& place) {
    if (!primitive.attributes.contains("POSITION") || primitive.mode < TINYGLTF_MODE_TRIANGLES) return {};
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) Refuse(place, "a primitive's mode is not one of glTF's");
    const DracoMesh* const draco = Decompressed(primitive, place);
    const std::span<const double> points = Attribute(primitive, draco, "POSITION", 3, {}, place);
    const std::size_t count = points.size() / 3;

    GltfShape shape{.corners = draco != nullptr ? draco->corners : Corners(primitive, count, place)};
    // Primitives often share one long list of vertices, of which each needs a few.
    std::vector<std::uint32_t> used = shape.corners;
    SortUnique(used);
    for (std::uint32_t& corner : shape.corners)
        corner = static_cast<std::uint32_t>(std::ranges::lower_bound(used, corner) - used.begin());
    shape.points = Picked(points, 3, used);

    if (!morphWeights.empty() && !primitive.targets.empty() &&
        morphWeights.size() != primitive.targets.size())
        Refuse(place, "it does not have one weight for each morph target");
    for (std::size_t k = 0; k < std::min(morphWeights.size(), primitive.targets.size()); ++k) {
        accessors_.Spend(1);
        const auto target = primitive.targets[k].find("POSITION");
        if (morphWeights[k] == 0 || target == primitive.targets[k].end()) continue;
        const std::vector<double> shifts = Picked(accessors_.Read(target->second, 3, count), 3, used);
        for (std::size_t at = 0; at < shifts.size(); ++at) shape.points[at] += morphWeights[k] * shifts[at];
    }
    for (int set = 0; isSkinned && primitive.attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
        const auto read = [&](const char* name) {
            return Picked(Attribute(primitive, draco, name + std::to_string(set), 4, count, place), 4, used);
        };
        shape.influences.push_back({read("JOINTS_"), read("WEIGHTS_")});
    }
    return shape;
}

const DracoMesh* GltfShapes::Decompressed(const tinygltf::Primitive& primitive, const std::string& place) {
    const auto extension = primitive.extensions.find(kGltfDraco);
    if (extension == primitive.extensions.end()) return nullptr;
    const auto accessor = [&](int index) -> const tinygltf::Accessor& {
        return GltfElement(document_.model.accessors, index, "accessor", place);
    };
    const int positions = primitive.attributes.at("POSITION");
    // A file may hold the plain triangles as well, for readers without Draco.
    if (!HasDraco() && accessor(positions).bufferView >= 0) return nullptr;
    auto known = decompressed_.find(&primitive);
    if (known == decompressed_.end()) {
        DracoRequest request;
        const std::size_t corners = accessor(primitive.indices >= 0 ? primitive.indices : positions).count;
        request.mostTriangles = primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners;
        request.vertexCount = accessor(positions).count;
        const tinygltf::Value& ids = GltfMember(extension->second, "attributes");
        for (const auto& [name, index] : primitive.attributes) {
            const bool isRead =
                name == "POSITION" || name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
            if (!isRead || !ids.Has(name)) continue;
            request.attributes.push_back({name, GltfWholeMember(ids, name, place),
                                          name == "POSITION" ? 3U : 4U, accessor(index).normalized});
        }
        GltfWholeMember(ids, "POSITION", place);
        const GltfView view = buffers_.View(GltfWholeMember(extension->second, "bufferView", place), place);
        // The decoder also works through attributes that Wend has no use for.
        accessors_.Spend(view.bytes.size());
        const auto spend = [&](std::uint64_t numbers) { accessors_.Spend(numbers); };
        known = decompressed_.emplace(&primitive, DecodeDraco(view.bytes, request, spend, place)).first;
    }
    accessors_.Spend(known->second.corners.size());
    return &known->second;
}

std::span<const double> GltfShapes::Attribute(const tinygltf::Primitive& primitive, const DracoMesh* draco,
                                              const std::string& name, std::size_t width,
                                              std::optional<std::size_t> count, const std::string& place) {
    if (draco != nullptr && draco->attributes.contains(name)) return draco->attributes.at(name);
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) Refuse(place, "a primitive has joints, but no " + name);
    LastRead& last = lastRead_[name];
    if (last.accessor != found->second || (count && last.numbers.size() != *count * width))
        last = {found->second, accessors_.Read(found->second, width, count)};
    return last.numbers;
}

std::vector<std::uint32_t> GltfShapes::Corners(const tinygltf::Primitive& primitive, std::size_t vertexCount,
                                               const std::string& place) {
    std::vector<double> order;
    if (primitive.indices >= 0) {
        order = accessors_.Read(primitive.indices, 1);
    } else {
        order.resize(vertexCount);
        std::iota(order.begin(), order.end(), 0.0);
    }
    const auto isVertex = [&](double index) {
        return index >= 0 && index < static_cast<double>(vertexCount);
    };
    if (!std::ranges::all_of(order, isVertex)) {
        Refuse(place, "accessor " + std::to_string(primitive.indices) + " names a vertex beyond the " +
                          std::to_string(vertexCount) + " of its primitive");
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES && order.size() % 3 != 0)
        Refuse(place, "a primitive of triangles has " + std::to_string(order.size()) + " corners");
    return ListTriangles(order, primitive.mode);
}

}  // namespace wend::detail
