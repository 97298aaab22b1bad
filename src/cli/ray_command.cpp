#include "cli/console.h"
#include "cli/json_values.h"
#include "cli/query_command.h"
#include "io/text/text.h"

namespace wend::cli {
namespace {

std::string RayAsJson(const RayQueryBase& ray, double micros) {
    Json answer;
    answer["result"] = ToString(ray.GetResult());
    if (ray.GetResult() == RayResult::Clear) answer["cost"] = ToJson(ray.GetComputedCost());
    if (ray.GetResult() == RayResult::WrongFloor) answer["arrival"] = ToJson(ray.GetArrivalPos());
    if (ray.GetResult() == RayResult::Blocked) {
        answer["hit"] = ToJson(ray.GetArrivalPos());
        if (const NavTag* tag = ray.GetHitNavTag()) answer["tag"] = ToJson(tag->GetName());
    }
    answer["micros"] = ToJson(micros);
    return answer.dump() + "\n";
}

std::string ExplainRay(const RayQueryBase& ray) {
    switch (ray.GetResult()) {
        case RayResult::Clear: return ": cost " + Rounded(ray.GetComputedCost());
        case RayResult::Blocked:
            return ": at " + Rounded(ray.GetArrivalPos()) + " by " +
                   (ray.GetHitNavTag() != nullptr ? detail::Quoted(ray.GetHitNavTag()->GetName()) : "a wall");
        case RayResult::WrongFloor: return ": it arrives at " + Rounded(ray.GetArrivalPos());
        case RayResult::StartOutside: return ": no floor is under the start";
        case RayResult::StartTooTight: return ": the body does not fit at the start";
        case RayResult::StartForbidden: return ": the rules forbid the ground at the start";
        default: return "";
    }
}

class RayCommand final : public QueryCommand {
public:
    void Declare(Options& options) override {
        QueryCommand::Declare(options);
        options.Flag("--along-surface",
                     "Price the way over the ground, not the straight line; slope costs imply it",
                     alongSurface_);
    }

private:
    [[nodiscard]] Answerer MakeAnswerer(const Database& database, const Policy& policy) const override {
        const ComputeCostMode mode = alongSurface_ || HasSlopeFlag() || policy.PricesSlopes()
                                         ? ComputeCostMode::AlongSurface
                                         : ComputeCostMode::Along3dAxis;
        return [this, shoot = policy.MakeRayShooter(database, GetBody(), mode)](const QueryRecord& record) {
            return Ask(shoot, record);
        };
    }

    [[nodiscard]] Answer Ask(const Policy::RayShooter& shoot, const QueryRecord& record) const {
        const RayQueryBase* ray = nullptr;
        const double micros = Time([&] { ray = &shoot(record.from, record.to); });
        const RayResult result = ray->GetResult();
        Answer answer{
            .yes = result == RayResult::Clear,
            .text = WantsJson() ? RayAsJson(*ray, micros) : ToString(result) + ExplainRay(*ray) + "\n"};
        if (!WantsPicture()) return answer;
        const Vec3f stop = ray->GetArrivalTriangle() ? ray->GetArrivalPos() : record.from;
        answer.draw = [record, stop, result](IDrawSink& sink) {
            sink.DrawLine(record.from, stop, {DrawMeaning::Path});
            sink.DrawPoint(record.from, 0, {DrawMeaning::Start});
            sink.DrawPoint(record.to, 0, {DrawMeaning::Goal});
            if (result == RayResult::Blocked) sink.DrawPoint(stop, 0, {DrawMeaning::Hit});
        };
        return answer;
    }

    bool alongSurface_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeRayCommand() {
    return std::make_unique<RayCommand>();
}

}  // namespace wend::cli
