#pragma once

#include <cstdint>

namespace wend::detail {

/// Until the end of the scope, this thread rounds to nearest, keeps subnormal numbers and traps on nothing,
/// whatever the game has set. Every way into the library that rounds or compares a float opens one first.
///
/// Compilers do not know that arithmetic depends on the mode, and move it across any switch that they can see
/// through. So nothing here is inlined.
class StandardFloats {
public:
    StandardFloats();
    ~StandardFloats();
    StandardFloats(const StandardFloats&) = delete;
    StandardFloats& operator=(const StandardFloats&) = delete;

    /// For a result that is returned in registers, and so could be worked out after the scope has ended.
    template <class Value>
    [[nodiscard]] Value Settled(Value value) const {
        Observe(&value);
        return value;
    }
    /// Inside a scope, after code of the game's that may have set its own mode again.
    static void Renew();

private:
    void Observe(const void* value) const;

    std::uint64_t games_;
    mutable const void* volatile observed_ = nullptr;
};

}  // namespace wend::detail
