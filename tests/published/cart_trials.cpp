#include "published/cart_trials.h"

#include <algorithm>
#include <chrono>
#include <numbers>

#include "core/random.h"
#include "support/public_data.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"
#include "wend/profiles/vehicle.h"
#include "wend/wend.h"

namespace wend::test {
namespace {

constexpr std::array<CartSpec, 6> kCarts{{{0.8F, 4, true},
                                          {0.5F, 2.5F, true},
                                          {0.8F, 3, false},
                                          {1, 6, true},
                                          {0.4F, 1.5F, true},
                                          {0.5F, 5, false}}};
constexpr float kCartTick = 0.05F;

NavData LoadCartLevel(CartLevel level) {
    if (level == CartLevel::IronHarvest) return *ImportNavMesh(DataPath("meshes/iron_harvest.mesh"));
    return *Bake(*ReadLevel(WEND_TESTS_DIR "/../tutorials/town.obj"));
}

class CartTrials {
public:
    CartTrials(CartLevel level, std::uint64_t seed, IDrawSink* sink)
        : keepsToRoads_(level == CartLevel::Town),
          database_(world_.CreateDatabase(LoadCartLevel(level))),
          ground_(database_,
                  [&](const NavTag& tag) {
                      return !keepsToRoads_ || profiles::Vehicle::CanTraverseNavTag(nullptr, tag);
                  }),
          random_(seed),
          sink_(sink) {
        for (const auto& [a, b, c] : ground_.triangles)
            areas_.push_back((areas_.empty() ? 0 : areas_.back()) +
                             std::fabs(Cross((b - a).Plan(), (c - a).Plan())));
        if (sink != nullptr)
            keepsToRoads_ ? DrawDatabase<profiles::Vehicle>(*sink, database_)
                          : DrawDatabase(*sink, database_);
    }

    void Run(const CartSpec& cart, int trips, std::size_t mostLatticePoses) {
        const CartLattice lattice(ground_, cart);
        for (int trip = 0; trip < trips; ++trip) {
            const Vec3f from = Draw(lattice);
            const Vec3f to = Draw(lattice);
            const float angle = random_.Between(0.0F, 2 * std::numbers::pi_v<float>);
            const Vec3f facing{std::cos(angle), 0, std::sin(angle)};
            const bool hasArrived = Drive(cart, from, facing, to);
            const bool isSolvable = lattice.Solves(from.Plan(), facing.Plan(), to.Plan(), mostLatticePoses);
            ++tally.trips;
            tally.arrived += hasArrived ? 1 : 0;
            tally.solvable += isSolvable ? 1 : 0;
            tally.solvedAndArrived += isSolvable && hasArrived ? 1 : 0;
            if (isSolvable && !hasArrived) tally.misses.push_back(trip_);
        }
    }

    CartTally tally;

private:
    Vec3f Draw(const CartLattice& lattice) {
        while (true) {
            const auto triangle =
                std::ranges::lower_bound(areas_, random_.Between(0.0F, 1.0F) * areas_.back());
            const auto& [a, b, c] = ground_.triangles[static_cast<std::size_t>(triangle - areas_.begin())];
            const float along = random_.Between(0.0F, 1.0F);
            const Vec3f point = Lerp(a, Lerp(b, c, along), std::sqrt(random_.Between(0.0F, 1.0F)));
            if (lattice.IsFree(point.Plan())) return point;
        }
    }

    void Describe(const CartSpec& cart, Vec3f from, Vec3f facing, Vec3f to) {
        trip_ = "radius " + std::to_string(cart.radius) + ", turning " + std::to_string(cart.turnRadius) +
                (cart.mayReverse ? "" : ", no reverse") + ", from, facing, to";
        for (const Vec3f part : {from, facing, to})
            trip_ += " " + std::to_string(part.x) + "," + std::to_string(part.z);
    }

    bool Drive(const CartSpec& cart, Vec3f from, Vec3f facing, Vec3f to) {
        Describe(cart, from, facing, to);
        BotDesc desc{.position = from, .updatesPosition = true, .facing = facing};
        if (keepsToRoads_) desc.profile = std::make_shared<profiles::VehicleProfile>();
        desc.settings = {.radius = cart.radius,
                         .maxSpeed = 5,
                         .maxAcceleration = 3,
                         .turnRadius = cart.turnRadius,
                         .mayReverse = cart.mayReverse};
        const Bot bot = *world_.AddBot(desc);
        Navigator navigator(bot);
        static_cast<void>(navigator.SetSettings({.closest = 0}));
        const auto begin = std::chrono::steady_clock::now();
        static_cast<void>(navigator.MoveTo(to));
        static_cast<void>(world_.Update(0));
        tally.planMillis.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - begin).count());

        const double length = Watch(navigator, cart, facing);
        const bool hasArrived =
            navigator.GetState() == NavigatorState::Arrived && PlanDistance(bot.GetPosition(), to) < 0.06F;
        if (hasArrived) {
            const FoundPath route = keepsToRoads_ ? FindPath<profiles::Vehicle>(database_, from, to)
                                                  : FindPath(database_, from, to);
            tally.stretches.push_back(length / route->Length());
        } else if (navigator.GetState() == NavigatorState::Failed) {
            ++tally.failures[ToString(navigator.GetFailure())];
        } else {
            tally.faults.push_back("neither arrives nor fails: " + trip_);
        }
        static_cast<void>(world_.RemoveBot(bot));
        return hasArrived;
    }

    /// Runs the trip to its end, and returns its length.
    double Watch(const Navigator& navigator, const CartSpec& cart, Vec3f facing) {
        constexpr int kMostTicks = 20000;
        const Bot& bot = navigator.GetBot();
        TurnWatch watch(bot.GetPosition(), facing);
        double room = HUGE_VAL;
        Path track;
        for (int tick = 0; tick < kMostTicks && navigator.GetState() != NavigatorState::Arrived &&
                           navigator.GetState() != NavigatorState::Failed;
             ++tick) {
            const Vec3f before = bot.GetPosition();
            static_cast<void>(world_.Update(kCartTick));
            watch.See(bot.GetPosition());
            room = std::min(room, ground_.RoomAlong(before.Plan(), bot.GetPosition().Plan(), cart.radius));
            if (sink_ != nullptr) track.Append({bot.GetPosition()});
        }
        if (sink_ != nullptr)
            DrawPath(*sink_, track, "turning radius " + std::to_string(cart.turnRadius).substr(0, 3));
        tally.tightestShare = std::min(tally.tightestShare, watch.tightest / cart.turnRadius);
        tally.leastRoom = std::min(tally.leastRoom, room);
        if (watch.tightest < cart.turnRadius)
            tally.faults.push_back("turns at " + std::to_string(watch.tightest) + ": " + trip_);
        if (room <= 0) tally.faults.push_back("touches by " + std::to_string(-room) + ": " + trip_);
        if (watch.reversed > 0 && !cart.mayReverse) tally.faults.push_back("reverses: " + trip_);
        return watch.length;
    }

    bool keepsToRoads_;
    World world_;
    Database& database_;
    CartGround ground_;
    std::vector<double> areas_;
    detail::Random random_;
    IDrawSink* sink_;
    std::string trip_;
};

}  // namespace

CartTally RunCartTrials(CartLevel level, int trips, std::uint64_t seed, std::size_t mostLatticePoses,
                        IDrawSink* sink) {
    CartTrials trials(level, seed, sink);
    for (std::size_t cart = 0; cart < kCarts.size(); ++cart) {
        const int share =
            (trips + static_cast<int>(kCarts.size() - cart) - 1) / static_cast<int>(kCarts.size());
        if (share > 0) trials.Run(kCarts[cart], share, mostLatticePoses);
    }
    return trials.tally;
}

}  // namespace wend::test
