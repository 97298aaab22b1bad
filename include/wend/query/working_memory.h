#pragma once

#include <cstddef>

#include "wend/core/detail/access.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"

namespace wend {
namespace detail {
struct Scratch;
}

/// Scratch space for queries. It grows to what they need and is then reused, so a warmed-up query
/// allocates nothing. Keep one a thread. A sliced search holds its state here between slices, and starts
/// over if another search uses the same memory meanwhile.
class WorkingMemory {
public:
    /// Holds nothing until a query needs it.
    WEND_API WorkingMemory();
    WEND_API ~WorkingMemory();
    /// Takes over what `other` holds, and leaves it empty and usable.
    WEND_API WorkingMemory(WorkingMemory&& other) noexcept;
    /// Takes over what `other` holds, and leaves it empty and usable.
    WEND_API WorkingMemory& operator=(WorkingMemory&& other) noexcept;

    /// The bytes that it holds.
    [[nodiscard]] WEND_API std::size_t GetMemoryUsage() const;

private:
    friend struct detail::Access;

    detail::Scratch& GetScratch();

    detail::Owned<detail::Scratch> scratch_;
};

}  // namespace wend
