#pragma once

#include "wend/navdata/body.h"

namespace wend::detail {

/// What a sector is fitted to.
struct FitTarget {
    Body body;  ///< A size below the sector's own leaves that as it is.
    /// No triangle of the result reaches over an edge of the sector's, for policies that price each triangle.
    bool keepsTriangles = false;
};

}  // namespace wend::detail
