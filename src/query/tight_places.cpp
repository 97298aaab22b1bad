#include "query/tight_places.h"

#include <algorithm>
#include <vector>

#include "mesh/link_lanes.h"
#include "routing/fit_check.h"
#include "walk/shape_flood.h"
#include "walk/standing.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"
#include "wend/query/reachability_query.h"

namespace wend::detail {
namespace {

/// A place on the smallest body's route.
struct RouteSample {
    Location ground;
    LinkId link;  ///< That leads on from it.
};

Vector<RouteSample> SampleRoute(const LiveMesh& mesh, const Path& path) {
    constexpr float kMostSamples = 50000;
    const float spacing = std::max({mesh.body.radius / 8, 0.005F, path.Length() / kMostSamples});
    const std::span<const PathPoint> points = path.Points();
    Vector<RouteSample> samples;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const PathPoint& point = points[index];
        const Vec3f next =
            point.link || index + 1 == points.size() ? point.position : points[index + 1].position;
        const int count = 1 + static_cast<int>(Distance(point.position, next) / spacing);
        for (int step = 0; step < count && point.triangle; ++step) {
            const Vec3f place =
                Lerp(point.position, next, static_cast<float>(step) / static_cast<float>(count));
            if (const Location ground = Hook(mesh, place, {})) samples.push_back({ground, point.link});
        }
    }
    return samples;
}

class TightPlaceFinder {
public:
    TightPlaceFinder(const AStarQueryBase& search, const BodyFit& fit, const BoundLogic& logic)
        : search_(search),
          logic_(logic),
          database_(*search.GetDatabase()),
          rules_{&Access::GetMesh(*fit.GroundOr(&database_)),
                 logic.table,
                 logic.userData,
                 nullptr,
                 false,
                 fit.real},
          home_(Live(rules_.mesh->Home())) {
        SetUp(reach_);
        Access::AskFor(reach_, fit.real, fit.isOfBot);
    }

    std::vector<Obstruction> Find() {
        if (!MayBeTooBig(rules_) || Reaches(reach_, search_.GetStartPos(), search_.GetDestPos())) return {};
        AStarQuery<> smallest;
        SetUp(smallest);
        smallest.SetBody({kMetresPerUnit, kMetresPerUnit});
        smallest.Initialize(search_.GetStartPos(), search_.GetDestPos());
        smallest.PerformQueryBlocking();
        const Vector<RouteSample> samples = SampleRoute(home_, smallest.GetPath());
        std::vector<Obstruction> found;
        // A taut route leaves the body's ground at every corner. What counts is whether it comes back to the
        // same.
        std::size_t last = 0;
        for (std::size_t index = 1; index < samples.size(); ++index) {
            if (index + 1 < samples.size() && !HasRoomAt(samples[index])) continue;
            const std::span<const RouteSample> stretch = std::span(samples).subspan(last, index + 1 - last);
            const bool isPlain =
                stretch.size() == 2 && last != 0 && index + 1 < samples.size() && !stretch[0].link;
            if (!isPlain &&
                !Reaches(reach_, stretch.front().ground.Position(), stretch.back().ground.Position()))
                found.push_back(Describe(stretch));
            last = index;
        }
        return found;
    }

private:
    void SetUp(IQuery& query) const {
        query.BindToDatabase(Access::GetState(database_).Home().self);
        query.SetHookingTolerance(search_.GetHookingTolerance());
        Access::SetLogic(query, logic_);
    }

    static bool Reaches(ReachabilityQuery<>& query, Vec3f from, Vec3f to) {
        query.Initialize(from, to);
        query.PerformQueryBlocking();
        return query.GetResult() == PathResult::Found;
    }

    [[nodiscard]] bool HasRoomAt(const RouteSample& sample) const {
        const float rise = home_.body.height / 2;
        return static_cast<bool>(Hook(Live(*rules_.mesh), sample.ground.Position(), {rise, rise, 0}));
    }

    [[nodiscard]] const NavTag& TagAt(const RouteSample& sample) const {
        return home_.TagOf(home_.triangles.faces[sample.ground.triangle]);
    }

    /// From the nearest wall to the one across from it, with the room that the mesh leaves along both.
    float WidthAt(const Location& ground) {
        const Rules open{&home_, &kLogicTable<DefaultTraverseLogic>};
        const double reach = 4 * std::max(rules_.body.radius, home_.body.radius) * kUnitsPerMetre;
        const std::uint32_t face = open.FaceOf(ground.triangle);
        const BorderHit nearest = FindNearestBorder(flood_, open, face, ground.plan, reach);
        if (!nearest) return HUGE_VALF;
        const Vec3f away = DescribeBorder(open, nearest, ground.plan).normal;
        const Point far = ground.plan + Point{RoundUnits(away.x * reach), RoundUnits(away.z * reach)};
        const double across = WalkRayCompiled(open, {face, ground.plan, far}).reached * reach;
        return static_cast<float>((Sqrt(nearest.key) + across) / kUnitsPerMetre) + 2 * home_.body.radius;
    }

    Obstruction Describe(std::span<const RouteSample> stretch) {
        const auto link =
            std::ranges::find_if(stretch.first(stretch.size() - 1), [&](const RouteSample& sample) {
                return sample.link && (!rules_.Fits(sample.link) || !IsOpenToBody(sample.link));
            });
        if (link != stretch.end() - 1)
            return {ObstructionKind::SmallLink,
                    database_.GetNavGraph().GetLink(link->link).desc->tag,
                    {},
                    link->ground.Position()};
        // The route may hug a wall for long, so the place is near where the body gets no further beside it.
        ReachabilityQuery<> beside;
        SetUp(beside);
        CopyBody(reach_, beside);
        beside.SetHookingTolerance(
            {home_.body.height / 2, home_.body.height / 2, ShiftOfLinkEnds(*rules_.mesh)});
        const Vec3f start = stretch.front().ground.Position();
        const auto stop = std::ranges::find_if(
            stretch.first(stretch.size() - 1),
            [&](const RouteSample& sample) { return !Reaches(beside, start, sample.ground.Position()); });
        Obstruction narrowest{ObstructionKind::Narrow, {}, {}, {}, HUGE_VALF};
        for (const RouteSample& sample : stretch) {
            if (Distance(sample.ground.Position(), stop->ground.Position()) > 2 * rules_.body.radius)
                continue;
            if (const float width = WidthAt(sample.ground); width < narrowest.width)
                narrowest = {ObstructionKind::Narrow, TagAt(sample), {}, sample.ground.Position(), width};
        }
        constexpr float kDoubtfulWidth = 0.1F;
        if (narrowest.width > 2 * rules_.body.radius + kDoubtfulWidth)
            return {ObstructionKind::Low, TagAt(*stop), {}, stop->ground.Position()};
        narrowest.width = std::min(narrowest.width, 2 * rules_.body.radius);
        return narrowest;
    }

    [[nodiscard]] bool IsOpenToBody(LinkId link) const {
        const BodyFit& fit = Access::GetFit(reach_);
        return fit.GroundOr(&database_)->GetNavGraph().GetLink(link).state == LinkState::Open;
    }

    const AStarQueryBase& search_;
    BoundLogic logic_;
    const Database& database_;
    Rules rules_;
    const LiveMesh& home_;
    ReachabilityQuery<> reach_;
    ShapeFlood flood_;
};

}  // namespace

std::vector<Obstruction> FindTightPlaces(const AStarQueryBase& search, const BodyFit& fit,
                                         const BoundLogic& logic) {
    return TightPlaceFinder(search, fit, logic).Find();
}

}  // namespace wend::detail
