#include "database/body_grounds.h"

#include <algorithm>

#include "database/body_ground.h"
#include "database/update_budget.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// For how many updates a ground stays that nobody holds or asks for.
constexpr std::uint64_t kIdleUpdates = 1000;

bool HasEditsLeft(const BodyGround& ground) {
    return ground.IsFitting() || ground.GetDatabase().HasPendingEdits();
}

bool HasWorkLeft(const BodyGround& ground) {
    return HasEditsLeft(ground) || ground.GetDatabase().HasPendingUpkeep();
}

}  // namespace

BodyGrounds::BodyGrounds() = default;

// A query may hold on to a ground, and must not take it for one of a later database at this address.
BodyGrounds::~BodyGrounds() {
    ForEach([](DatabaseState& state) { state.base = nullptr; });
}

bool BodyGrounds::Serves(const Database& ground, const DatabaseState& home, const Body& size,
                         bool keepsTriangles) const {
    const DatabaseState& state = Access::GetState(ground);
    // One that was made before there were sectors may name a size that they turn out to have room for.
    return state.base == &home && state.target.keepsTriangles == keepsTriangles &&
           (state.target.body == size || sizes_.GroundFor(state.target.body) == size);
}

std::shared_ptr<const Database> BodyGrounds::Get(const DatabaseState& home, const Body& size,
                                                 bool keepsTriangles) const {
    const std::scoped_lock lock(mutex_);
    auto found = std::ranges::find_if(grounds_, [&](const auto& ground) {
        return Serves(ground->GetDatabase(), home, size, keepsTriangles);
    });
    if (found == grounds_.end()) {
        const auto order = [](const FitTarget& target) {
            return std::tuple(target.body.radius, target.body.height, target.keepsTriangles);
        };
        const FitTarget target{size, keepsTriangles};
        const auto place = std::ranges::find_if(
            grounds_, [&](const auto& ground) { return order(target) < order(ground->GetState().target); });
        found = grounds_.insert(place, MakeShared<BodyGround>(home, target));
    }
    (*found)->usedAt = updateCount_;
    return {*found, &(*found)->GetDatabase()};
}

template <class Test>
std::size_t BodyGrounds::CountIf(const Test& test) const {
    const std::scoped_lock lock(mutex_);
    return static_cast<std::size_t>(
        std::ranges::count_if(grounds_, [&](const auto& ground) { return test(*ground); }));
}

const Mesh* BodyGrounds::FindMeshOf(TriangleId triangle) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(
        grounds_, [&](const auto& ground) { return ground->GetState().mesh.IsLive(triangle); });
    return found != grounds_.end() ? &(*found)->GetState().mesh : nullptr;
}

std::size_t BodyGrounds::CountBusy() const {
    return CountIf(HasWorkLeft);
}

bool BodyGrounds::HasPendingEdits() const {
    return CountIf(HasEditsLeft) != 0;
}

bool BodyGrounds::HasPendingUpkeep() const {
    return CountIf([](const BodyGround& ground) { return ground.GetDatabase().HasPendingUpkeep(); }) != 0;
}

std::size_t BodyGrounds::GetMemoryUsage() const {
    const std::scoped_lock lock(mutex_);
    std::size_t bytes = grounds_.capacity() * sizeof(grounds_[0]);
    for (const auto& ground : grounds_) bytes += ground->GetMemoryUsage();
    return bytes;
}

void BodyGrounds::ForEach(FunctionRef<void(DatabaseState&)> visit) {
    for (const auto& ground : grounds_) visit(ground->GetState());
}

// All revisions are of one series, so that the database's own grows with any of them.
void BodyGrounds::Update(DatabaseState& home, const DatabaseBudget& budget, bool isHeld,
                         DatabaseStats& stats) {
    ++updateCount_;
    if (std::exchange(sizesRevision_, home.mesh.sectorRevision) != home.mesh.sectorRevision)
        sizes_ = BodySizes(home.mesh);
    if (grounds_.empty()) return;
    for (const auto& ground : grounds_) {
        if (ground.use_count() > 1) ground->usedAt = updateCount_;
    }
    std::erase_if(grounds_,
                  [this](const auto& ground) { return updateCount_ - ground->usedAt > kIdleUpdates; });
    for (const auto& ground : grounds_) ground->Follow();
    std::size_t busy = CountBusy();
    // They take turns to go first, since the first may overrun.
    for (std::size_t turn = 0; turn < grounds_.size(); ++turn) {
        BodyGround& ground = *grounds_[(turn + updateCount_) % grounds_.size()];
        LiveMesh& mesh = ground.GetState().mesh;
        if (HasEditsLeft(ground)) mesh.revision = std::max(mesh.revision, home.mesh.revision);
        const std::size_t sharers = HasWorkLeft(ground) && busy > 0 ? busy-- : 1;
        const DatabaseStats own =
            ground.Update(ShareOfBudget(LessWhatWasSpent(budget, stats), sharers), isHeld);
        for (const auto phase : {&DatabaseStats::edits, &DatabaseStats::upkeep}) {
            (stats.*phase).time += (own.*phase).time;
            (stats.*phase).steps += (own.*phase).steps;
        }
        home.mesh.revision = std::max(home.mesh.revision, mesh.revision);
    }
}

void BodyGrounds::NoteCostChange(DatabaseState& home, std::uint32_t cell) {
    for (const auto& ground : grounds_) {
        LiveMesh& mesh = ground->GetState().mesh;
        mesh.revision = home.mesh.revision = std::max(mesh.revision + 1, home.mesh.revision);
        if (cell == kNone) {
            mesh.costBoundRevision = mesh.revision;
        } else {
            mesh.ForEachCell(home.mesh.cellDetails[cell].reach,
                             [&](std::uint32_t over) { mesh.cells[over].costRevision = mesh.revision; });
        }
    }
}

}  // namespace wend::detail
