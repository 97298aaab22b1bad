#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "wend/core/function_ref.h"

namespace wend::detail {

/// What a primitive says of its Draco data.
struct DracoRequest {
    struct Attribute {
        std::string name;
        int id = 0;
        std::size_t width = 0;
        bool normalized = false;
    };

    std::vector<Attribute> attributes;
    std::size_t mostTriangles = 0;
    std::size_t vertexCount = 0;  ///< Exporters often count before Draco merges or splits vertices.
};

struct DracoMesh {
    std::vector<std::uint32_t> corners;                     ///< Three for each triangle.
    std::map<std::string, std::vector<double>> attributes;  ///< Each has an element for every vertex.
};

/// True if this build has the library.
bool HasDraco();

/// Tells `spend` how many numbers it is about to make.
DracoMesh DecodeDraco(std::span<const unsigned char> bytes, const DracoRequest& request,
                      FunctionRef<void(std::uint64_t)> spend, const std::string& place);

}  // namespace wend::detail
