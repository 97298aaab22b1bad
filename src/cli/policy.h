#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "wend/debug/draw.h"
#include "wend/query/astar_query.h"
#include "wend/query/prepare_costs.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::cli {

/// A compile-time policy and its user data, chosen at run time. It must outlive the queries that it makes.
class Policy {
public:
    /// Runs rays on one thread.
    using RayShooter = std::function<const RayQueryBase&(Vec3f from, Vec3f to)>;

    virtual ~Policy() = default;

    [[nodiscard]] virtual std::unique_ptr<AStarQueryBase> MakeSearch(const Database& database) const = 0;
    [[nodiscard]] virtual RayShooter MakeRayShooter(const Database& database, const Body& body,
                                                    ComputeCostMode mode) const = 0;
    [[nodiscard]] virtual bool PricesSlopes() const = 0;
    virtual Status Prepare(Database& database, float tolerance) const = 0;
    virtual void Draw(IDrawSink& sink, const Database& database) const = 0;
};

template <TraverseLogic Logic>
class PolicyOf final : public Policy {
public:
    explicit PolicyOf(std::shared_ptr<UserDataOf<Logic>> userData = nullptr)
        : userData_(std::move(userData)) {}

    [[nodiscard]] std::unique_ptr<AStarQueryBase> MakeSearch(const Database& database) const override {
        auto search = std::make_unique<AStarQuery<Logic>>();
        search->BindToDatabase(&database);
        search->SetTraverseLogicUserData(userData_.get());
        return search;
    }
    [[nodiscard]] RayShooter MakeRayShooter(const Database& database, const Body& body,
                                            ComputeCostMode mode) const override {
        const auto ray = std::make_shared<RayCanGoQuery<Logic>>();
        ray->BindToDatabase(&database);
        ray->SetTraverseLogicUserData(userData_.get());
        ray->SetBody(body);
        ray->SetComputeCostMode(mode);
        return [ray](Vec3f from, Vec3f to) -> const RayQueryBase& {
            ray->Initialize(from, to);
            ray->PerformQueryBlocking();
            return *ray;
        };
    }
    [[nodiscard]] bool PricesSlopes() const override { return detail::HasOwnSlopeMethod<Logic>; }
    Status Prepare(Database& database, float tolerance) const override {
        return PrepareCosts<Logic>(database, userData_.get(), PrepareMode::Now, tolerance);
    }
    void Draw(IDrawSink& sink, const Database& database) const override {
        DrawDatabase<Logic>(sink, database, userData_.get());
    }

private:
    std::shared_ptr<UserDataOf<Logic>> userData_;
};

}  // namespace wend::cli
