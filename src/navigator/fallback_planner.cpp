#include <utility>

#include "core/memory/heap_bytes.h"
#include "wend/bot/planners.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

class FallbackPlanner final : public IPlanner, public detail::HookAllocated {
public:
    explicit FallbackPlanner(std::vector<std::unique_ptr<IPlanner>> planners)
        : planners_(std::move(planners)) {
        std::erase(planners_, nullptr);
    }

    [[nodiscard]] std::string GetName() const override { return "fallback chain"; }

    std::optional<Plan> MakePlan(const PlanRequest& request) override {
        if (planners_.empty())
            return Plan{NavigationFailure::InvalidInput, "the fallback chain has no planner"};
        for (; current_ < planners_.size(); ++current_) {
            std::optional<Plan> plan = planners_[current_]->MakePlan(request);
            if (!plan) return std::nullopt;
            if (plan->failure == NavigationFailure::None) {
                chosen_ = planners_[current_].get();
                plan->reason = TakeFailures().reason;
                return plan;
            }
            if (current_ == 0) failures_.failure = plan->failure;
            failures_.reason +=
                (current_ == 0 ? "" : "; ") + planners_[current_]->GetName() + ": " + plan->reason;
        }
        return TakeFailures();
    }

    void Cancel() override {
        if (current_ < planners_.size()) planners_[current_]->Cancel();
        TakeFailures();
    }

    [[nodiscard]] std::uint64_t GetRevision() const override {
        std::uint64_t sum = 0;
        for (const std::unique_ptr<IPlanner>& planner : planners_) sum += planner->GetRevision();
        return sum;
    }

    [[nodiscard]] bool IsBarred(const Bot& bot, Vec3f from, Vec3f to) const override {
        return chosen_ != nullptr && chosen_->IsBarred(bot, from, to);
    }
    [[nodiscard]] const WalkGrid* GetGridOfRoute() const override {
        if (chosen_ != nullptr) return chosen_->GetGridOfRoute();
        // The bot may be idle, or have its route from a save.
        for (const std::unique_ptr<IPlanner>& planner : planners_) {
            if (const WalkGrid* grid = planner->GetGridOfRoute()) return grid;
        }
        return nullptr;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const override {
        return sizeof(*this) + detail::HeapBytes(planners_);
    }

private:
    Plan TakeFailures() {
        current_ = 0;
        return std::exchange(failures_, {});
    }

    std::vector<std::unique_ptr<IPlanner>> planners_;
    std::size_t current_ = 0;
    const IPlanner* chosen_ = nullptr;  ///< The one that gave the last route.
    Plan failures_;
};

}  // namespace

std::unique_ptr<IPlanner> MakeFallbackPlanner(std::vector<std::unique_ptr<IPlanner>> planners) {
    return std::make_unique<FallbackPlanner>(std::move(planners));
}

}  // namespace wend
