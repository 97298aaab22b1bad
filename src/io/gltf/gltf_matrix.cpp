#include "io/gltf/gltf_matrix.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wend::detail {

GltfMatrix Multiply(const GltfMatrix& outer, const GltfMatrix& inner) {
    GltfMatrix product{};
    for (std::size_t at = 0; at < product.size(); ++at) {
        for (std::size_t k = 0; k < 4; ++k) product[at] += outer[4 * k + at % 4] * inner[at / 4 * 4 + k];
    }
    return product;
}

bool Mirrors(const GltfMatrix& m) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) +
               m[2] * (m[4] * m[9] - m[5] * m[8]) <
           0;
}

GltfMatrix Compose(std::span<const double> shift, std::span<const double> turn,
                   std::span<const double> scale) {
    GltfMatrix m = kIdentityMatrix;
    if (const double norm = std::inner_product(turn.begin(), turn.end(), turn.begin(), 0.0); norm > 0) {
        const auto q = [&](int a, int b) { return 2 * turn[a] * turn[b] / norm; };
        for (int a = 0; a < 3; ++a) {
            const int b = (a + 1) % 3;
            const int c = (a + 2) % 3;
            m[4 * a + a] = 1 - q(b, b) - q(c, c);
            m[4 * a + b] = q(a, b) + q(c, 3);
            m[4 * a + c] = q(a, c) - q(b, 3);
        }
    }
    for (std::size_t at = 0; at < 4 * scale.size(); ++at) m[at] *= scale[at / 4];
    std::ranges::copy(shift, m.begin() + 12);
    return m;
}

Vec3f Transform(const GltfMatrix& m, std::span<const double> p) {
    const auto row = [&](std::size_t r) {
        const double value = m[r] * p[0] + m[4 + r] * p[1] + m[8 + r] * p[2] + m[12 + r];
        return static_cast<float>(std::isfinite(value) ? std::clamp(value, -1e30, 1e30) : value);
    };
    return {row(0), row(1), row(2)};
}

}  // namespace wend::detail
