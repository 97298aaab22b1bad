#include "bake/level/shared_edges.h"

#include <bit>

#include "core/random.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

std::uint64_t Scrambled(std::uint64_t bits) {
    return Random(bits).Next();
}

}  // namespace

std::uint64_t PlaceOf(const Facet& facet, std::size_t corner) {
    const auto bits = [](double metres) {
        return std::uint64_t{static_cast<std::uint32_t>(RoundUnits(metres * kUnitsPerMetre))};
    };
    return Scrambled(Scrambled(bits(facet.x[corner]) << 32U | bits(facet.z[corner])) ^ bits(facet.y[corner]));
}

SharedEdges::SharedEdges(std::uint32_t facetCount, FunctionRef<Facet(std::uint32_t)> facetAt)
    : next_(std::size_t{3} * facetCount, kNone), isReversed_(next_.size()) {
    Vector<std::uint64_t> keys(next_.size());
    Vector<std::uint32_t> table(std::bit_ceil(next_.size() * 3 / 2 + 1), kNone);
    const std::size_t mask = table.size() - 1;
    for (std::uint32_t triangle = 0; triangle < facetCount; ++triangle) {
        const Facet facet = facetAt(triangle);
        const std::array places{PlaceOf(facet, 0), PlaceOf(facet, 1), PlaceOf(facet, 2)};
        if (places[0] == places[1] || places[1] == places[2] || places[2] == places[0]) continue;
        for (std::uint32_t k = 0, edge = 3 * triangle; k < 3; ++k, ++edge) {
            const std::uint64_t key = keys[edge] = places[k] + places[(k + 1) % 3];
            isReversed_[edge] = places[k] < places[(k + 1) % 3];
            std::size_t slot = key & mask;
            while (table[slot] != kNone && keys[table[slot]] != key) slot = (slot + 1) & mask;
            next_[edge] = edge;
            if (table[slot] != kNone) std::swap(next_[edge], next_[table[slot]]);
            table[slot] = edge;
        }
    }
}

}  // namespace wend::detail
