#pragma once

#include <optional>

#include "support/patchwork.h"
#include "support/path_checks.h"
#include "support/seed_count.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::test {

using OneWayLogic = WithTransitions<PricedByTag>;

/// A seeded level world with one-way borders at random: by turns a checkerboard and a Patchwork.
class OneWayWorld {
public:
    OneWayWorld(int seed, const Placement& placement) : random(seed), placement_(placement) {
        for (const char* from : Patchwork::kTags) {
            if (seed % 4 >= 2) prices.byTag[from] = std::array{0.5F, 1.0F, 1.0F, 4.0F}.at(random.Below(4));
            for (const char* to : Patchwork::kTags) {
                if (std::string_view(from) != to && random.Below(3) == 0) prices.noEntry.emplace(from, to);
            }
        }
        if (seed % 2 == 1) patchwork_.emplace(seed, 5, seed % 8 >= 4, placement);
        for (const char*& tag : squares_)
            tag = random.Below(14) == 0 ? nullptr : Patchwork::kTags.at(random.Below(4));
    }

    [[nodiscard]] NavData Build() const {
        if (patchwork_) return patchwork_->Build();
        SceneBuilder scene(placement_);
        for (std::size_t square = 0; square < squares_.size(); ++square) {
            if (squares_.at(square) != nullptr) scene.Floor(RectOf(square), squares_.at(square));
        }
        return scene.Build();
    }

    /// On a checkerboard, every other one is the middle of a square, so that routes run through corners.
    Vec3f RandomPoint() {
        if (patchwork_) return patchwork_->RandomPoint(prices);
        const Rect rect = RectOf(RandomSquare());
        if (random.Below(2) == 0) return placement_.At(rect.x0 + 1.5, rect.z0 + 1.5);
        const float x = random.Between(0.1F, 2.9F);
        return placement_.At(rect.x0 + x, rect.z0 + random.Between(0.1F, 2.9F));
    }

    /// A volume that changes no tag, and has the ground cut anew. On a checkerboard it abuts a border.
    TagVolume IdleVolume(const Database& database) {
        if (!patchwork_) {
            const std::size_t square = RandomSquare();
            const Rect rect = RectOf(square);
            return {PrismOver(placement_, {rect.x0, rect.z0 + 1, rect.x0 + 1, rect.z0 + 2}),
                    squares_.at(square)};
        }
        TriangleFromPosQuery<> lookup;
        lookup.BindToDatabase(&database);
        lookup.Initialize(RandomPoint());
        lookup.PerformQueryBlocking();
        const Vec3f at = lookup.GetPosOnMesh();
        return {PrismOver({"", 0, at}, {-0.01, -0.01, 0.01, 0.01}), lookup.GetTriangle().GetNavTag()};
    }

    /// Whether a step could have been walked without a forbidden transition: a search finds a way hardly
    /// longer.
    [[nodiscard]] ::testing::AssertionResult IsFairStep(const Database& database, const PathPoint& from,
                                                        const PathPoint& to) {
        const Prices byLength{{}, prices.noEntry};
        search_.BindToDatabase(&database);
        search_.SetTraverseLogicUserData(&byLength);
        search_.Initialize(from.position, to.position);
        search_.SetStartTriangle(from.triangle);
        search_.SetDestTriangle(to.triangle);
        search_.PerformQueryBlocking();
        if (search_.GetResult() == PathResult::Found &&
            search_.GetPath().Length() <= 0.2F + 2 * Distance(from.position, to.position))
            return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure()
               << "no short way leads from " << from.position.x << "," << from.position.z << " to "
               << to.position.x << "," << to.position.z;
    }

    detail::Random random;
    Prices prices;

private:
    static constexpr std::size_t kSide = 7;

    static Rect RectOf(std::size_t square) {
        const std::size_t row = square / kSide;
        const auto x = static_cast<double>(3 * (square % kSide));
        const auto z = static_cast<double>(3 * row);
        return {x, z, x + 3, z + 3};
    }
    std::size_t RandomSquare() {
        while (true) {
            const std::size_t square = random.Below(squares_.size());
            if (squares_.at(square) != nullptr) return square;
        }
    }

    Placement placement_;
    std::optional<Patchwork> patchwork_;
    std::array<const char*, kSide * kSide> squares_{};
    AStarQuery<OneWayLogic> search_;
};

}  // namespace wend::test
