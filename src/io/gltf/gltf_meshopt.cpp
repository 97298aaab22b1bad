#include "io/gltf/gltf_meshopt.h"

#ifdef WEND_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

#include "io/text/input_error.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

#ifdef WEND_HAS_MESHOPTIMIZER
constexpr int kMeshoptimizerVersion = MESHOPTIMIZER_VERSION;
#else
constexpr int kMeshoptimizerVersion = 0;
#endif

/// The library only asserts these.
bool HasLegalMeshoptLayout(const MeshoptStream& stream) {
    const std::size_t stride = stream.stride;
    if (stream.mode == "TRIANGLES" || stream.mode == "INDICES") {
        return (stride == 2 || stride == 4) && stream.filter == "NONE" &&
               (stream.mode == "INDICES" || stream.count % 3 == 0);
    }
    if (stream.mode != "ATTRIBUTES" || stride == 0 || stride > 256 || stride % 4 != 0) return false;
    if (stream.filter == "OCTAHEDRAL") return stride <= 8;
    if (stream.filter == "QUATERNION") return stride == 8;
    return stream.filter == "NONE" || stream.filter == "EXPONENTIAL";
}

}  // namespace

void CheckMeshoptStream(const MeshoptStream& stream, const std::string& place) {
    if (kMeshoptimizerVersion == 0) {
        Refuse(place,
               "it has meshopt compression, and this Wend was built without meshoptimizer; export without "
               "compression, or build Wend with that library",
               ErrorCode::Unsupported);
    }
    // The filter COLOR is left out, since no colour is ever read.
    if (!HasLegalMeshoptLayout(stream)) {
        Refuse(place, "meshopt has no geometry of mode " + Quoted(stream.mode) + " and filter " +
                          Quoted(stream.filter) + " with " + std::to_string(stream.count) + " elements of " +
                          std::to_string(stream.stride) + " bytes");
    }
    // At best, two bits stand for 256 equal bytes.
    constexpr std::uint64_t kBestRatio = 1024;
    if (stream.bytes.empty() || stream.count > kBestRatio * stream.bytes.size() / stream.stride)
        Refuse(place, "its meshopt data is too short for " + std::to_string(stream.count) + " elements");
    constexpr unsigned char kVertexFormatOne = 0xA1;
    if (kMeshoptimizerVersion < 230 && stream.bytes[0] == kVertexFormatOne) {
        Refuse(
            place,
            "its meshopt data needs meshoptimizer 0.23 or later, and this Wend was built with an older one; "
            "export with EXT_meshopt_compression or without compression",
            ErrorCode::Unsupported);
    }
}

std::vector<unsigned char> DecodeMeshopt(const MeshoptStream& stream, const std::string& place) {
    std::vector<unsigned char> plain(stream.count * stream.stride);
    if (plain.empty()) return plain;
#ifdef WEND_HAS_MESHOPTIMIZER
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decode decode = &meshopt_decodeVertexBuffer;
    if (stream.mode == "TRIANGLES") decode = &meshopt_decodeIndexBuffer;
    if (stream.mode == "INDICES") decode = &meshopt_decodeIndexSequence;
    if (decode(plain.data(), stream.count, stream.stride, stream.bytes.data(), stream.bytes.size()) == 0) {
        if (stream.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(plain.data(), stream.count, stream.stride);
        if (stream.filter == "QUATERNION")
            meshopt_decodeFilterQuat(plain.data(), stream.count, stream.stride);
        if (stream.filter == "EXPONENTIAL")
            meshopt_decodeFilterExp(plain.data(), stream.count, stream.stride);
        return plain;
    }
#endif
    Refuse(place, "its meshopt data is damaged");
}

}  // namespace wend::detail
