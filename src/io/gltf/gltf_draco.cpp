#include "io/gltf/gltf_draco.h"

#ifdef WEND_HAS_DRACO
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#endif

#include <algorithm>
#include <cmath>

#include "io/text/input_error.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"

namespace wend::detail {

#ifdef WEND_HAS_DRACO

namespace {

struct DracoCounts {
    std::uint32_t triangles = 0;
    std::uint32_t vertices = 0;
};

/// Draco sizes its tables by these before it has seen the data, and has no call that gives them.
DracoCounts PeekDracoCounts(draco::DecoderBuffer buffer, const std::string& place) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH) {
        Refuse(place, "its Draco data is not a mesh");
    }
    if (header.version_major != 2 || header.version_minor != 2)
        Refuse(place, "its Draco data is not of version 2.2, which glTF demands", ErrorCode::Unsupported);
    draco::GeometryMetadata metadata;
    bool isSound = (header.flags & METADATA_FLAG_MASK) == 0 ||
                   draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
    DracoCounts counts;
    const auto read = [&](std::uint32_t& count) {
        isSound = isSound && draco::DecodeVarint(&count, &buffer);
    };
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        read(counts.triangles);
        read(counts.vertices);
    } else {
        std::uint8_t traversal = 0;
        isSound = isSound && buffer.Decode(&traversal);
        read(counts.vertices);
        read(counts.triangles);
    }
    if (!isSound) Refuse(place, "its Draco data is cut off");
    return counts;
}

std::vector<double> ReadDracoAttribute(const draco::Mesh& mesh, const DracoRequest::Attribute& wanted,
                                       const std::string& place) {
    const draco::PointAttribute* const attribute = mesh.GetAttributeByUniqueId(wanted.id);
    if (attribute == nullptr || attribute->num_components() != wanted.width)
        Refuse(place, "its Draco data has no fitting " + Quoted(wanted.name));
    // glTF says whether whole numbers stand for fractions, and Draco's own flag need not agree.
    const draco::DataType type = attribute->data_type();
    const bool isSigned = type == draco::DT_INT8 || type == draco::DT_INT16;
    const bool isFraction = wanted.normalized && draco::DataTypeLength(type) <= 2 && !attribute->normalized();
    const int bits = 8 * draco::DataTypeLength(type) - (isSigned ? 1 : 0);

    std::vector<double> numbers(mesh.num_points() * wanted.width);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() ||
            !attribute->ConvertValue(value, &numbers[point.value() * wanted.width])) {
            Refuse(place, "its Draco data is damaged");
        }
    }
    if (isFraction) {
        for (double& number : numbers) number = std::max(number / (std::ldexp(1, bits) - 1), -1.0);
    }
    return numbers;
}

}  // namespace

bool HasDraco() {
    return true;
}

DracoMesh DecodeDraco(std::span<const unsigned char> bytes, const DracoRequest& request,
                      FunctionRef<void(std::uint64_t)> spend, const std::string& place) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const DracoCounts counts = PeekDracoCounts(buffer, place);
    CheckLimit(place, counts.triangles, kMaxLevelTriangles, "triangles");
    CheckLimit(place, counts.vertices, kMaxInputVertices, "vertices");
    const std::size_t corners = 3 * std::size_t{counts.triangles};
    if (counts.triangles > request.mostTriangles || counts.vertices > std::max(request.vertexCount, corners))
        Refuse(place, "its Draco data claims more triangles or vertices than its accessors have");
    spend(corners +
          std::uint64_t{4} * request.attributes.size() * std::max<std::size_t>(corners, counts.vertices));

    draco::Mesh mesh;
    if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh); !status.ok())
        Refuse(place, "its Draco data is damaged: " + OnOneLine(status.error_msg_string()));
    DracoMesh plain;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) {
            if (corner >= mesh.num_points()) Refuse(place, "its Draco data names a vertex that it lacks");
            plain.corners.push_back(corner.value());
        }
    }
    for (const DracoRequest::Attribute& wanted : request.attributes)
        plain.attributes[wanted.name] = ReadDracoAttribute(mesh, wanted, place);
    return plain;
}

#else

bool HasDraco() {
    return false;
}

DracoMesh DecodeDraco(std::span<const unsigned char> /*bytes*/, const DracoRequest& /*request*/,
                      FunctionRef<void(std::uint64_t)> /*spend*/, const std::string& place) {
    Refuse(place,
           "it has Draco compression, and this Wend was built without Draco; export without compression, or "
           "build Wend with that library",
           ErrorCode::Unsupported);
}

#endif

}  // namespace wend::detail
