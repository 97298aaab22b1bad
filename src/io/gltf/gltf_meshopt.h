#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace wend::detail {

/// A buffer view under EXT_meshopt_compression or KHR_meshopt_compression.
struct MeshoptStream {
    std::span<const unsigned char> bytes;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string mode;
    std::string filter;
};

/// Refuses sizes that the format forbids or that the bytes cannot hold. Refuses with ErrorCode::Unsupported
/// what this build's meshoptimizer, if it has one, cannot read.
void CheckMeshoptStream(const MeshoptStream& stream, const std::string& place);
/// The elements of a stream that passed the check.
std::vector<unsigned char> DecodeMeshopt(const MeshoptStream& stream, const std::string& place);

}  // namespace wend::detail
