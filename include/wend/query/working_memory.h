#pragma once

#include <cstddef>
#include <memory>

#include "wend/core/detail/access.h"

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
    WorkingMemory();
    ~WorkingMemory();
    /// Takes over what `other` holds, and leaves it empty and usable.
    WorkingMemory(WorkingMemory&& other) noexcept;
    /// Takes over what `other` holds, and leaves it empty and usable.
    WorkingMemory& operator=(WorkingMemory&& other) noexcept;

    /// The bytes that it holds.
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    friend struct detail::Access;

    detail::Scratch& GetScratch();

    std::unique_ptr<detail::Scratch> scratch_;
};

}  // namespace wend
