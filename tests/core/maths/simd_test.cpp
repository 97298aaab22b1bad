#include "core/maths/simd.h"

#include <gtest/gtest.h>

#include <vector>

#include "core/random.h"

namespace wend::detail {
namespace {

/// The bits of every operation on seeded numbers, with ties and infinities among them.
template <class Floats, class Shorts>
std::vector<std::uint32_t> ResultsOfEveryOperation() {
    std::vector<std::uint32_t> results;
    Random random(1);
    for (std::size_t round = 0; round < 200; ++round) {
        std::array<float, 8> floats{};
        for (float& value : floats) value = random.Between(0.001F, 1000);
        floats[round % 4] = round % 3 == 0 ? HUGE_VALF : floats[4 + round % 4];
        const Floats a = Floats::Load(floats.data());
        const Floats b = Floats::Load(&floats[4]);
        for (const Floats result :
             {a + b, a - b, a * b, a / b, Sqrt(a), Min(a, b), Max(a, b), a < b, Select(a < b, b, a),
              Floats::OfBits(8) | ((a < b) & Floats::OfBits(2)), Floats::All(Least(a)), a.template Lane<2>(),
              Floats::template Pairs<0>(a, b), Floats::template Pairs<2>(a, b)}) {
            std::array<float, 4> lanes{};
            result.Store(lanes.data());
            for (const float lane : lanes) results.push_back(std::bit_cast<std::uint32_t>(lane));
        }
        results.push_back((a < b).Bits());

        std::array<std::uint16_t, 16> shorts{};
        for (std::uint16_t& value : shorts) value = static_cast<std::uint16_t>(random.Between(0, 65535));
        const Shorts c = Shorts::Load(shorts.data());
        const Shorts d = Shorts::Load(&shorts[8]);
        for (const Shorts result :
             {c | d, Excess(c, d), CappedSum(c, d), Max(c, d), Shorts::All(Greatest(c))}) {
            std::array<std::uint16_t, 8> lanes{};
            result.Store(lanes.data());
            results.insert(results.end(), lanes.begin(), lanes.end());
        }
        results.push_back(Excess(c, d).ZeroBits());
    }
    return results;
}

TEST(ShortVectors, ThePortableFormsGiveTheSameBits) {
    if (std::is_same_v<Float4, portable::Float4>) GTEST_SKIP() << "this build has only the portable forms";
    EXPECT_EQ((ResultsOfEveryOperation<Float4, Short8>()),
              (ResultsOfEveryOperation<portable::Float4, portable::Short8>()));
}

}  // namespace
}  // namespace wend::detail
