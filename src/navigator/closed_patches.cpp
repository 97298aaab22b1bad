#include "navigator/closed_patches.h"

#include <algorithm>
#include <set>

#include "mesh/locate.h"

namespace wend::detail {
namespace {

/// Visits each node that can be reached from `start`, once. `visit(node, offer)` offers a node's neighbours.
template <class Node, class Visit>
void FloodFrom(Node start, const Visit& visit) {
    std::set<Node> seen{start};
    std::vector<Node> open{start};
    while (!open.empty()) {
        const Node node = open.back();
        open.pop_back();
        visit(node, [&](Node next) {
            if (seen.insert(next).second) open.push_back(next);
        });
    }
}

}  // namespace

void ApplyRulesOf(const Bot& bot, IQuery& query) {
    const Rules rules = bot.GetRules();
    query.BindToDatabase(bot.GetDatabase());
    if (rules.logic != nullptr) query.SetLogic(*rules.logic, rules.userData);
    query.SetClosedVolumes(rules.closedVolumes);
    query.SetClosedLinks(rules.closedLinks);
}

bool ClosedPatches::KeepOut::MayEnter(bool isAllowed, const NavTag& to, const Vec3f& at) const {
    // The two sides of a border may differ in height by a step.
    constexpr Vec3f kMargin{0.01F, 0.5F, 0.01F};
    return isAllowed && std::ranges::none_of(patches, [&](const Patch& patch) {
               return patch.bounds.Overlaps({at - kMargin, at + kMargin}) && *patch.tag == to;
           });
}

void ClosedPatches::Apply(std::span<const StepSubject> closed, IQuery& query) {
    if (query.GetDatabase() == nullptr) return;
    const LiveMesh& mesh = Live(query.GetDatabase()->GetMesh());
    Wrap(closed, query, [&](Vec3f place) {
        // On a hill, the place lies on the path's straight edge and not on the ground.
        const Location ground = Hook(mesh, place, {2, 2, 0});
        if (!ground) return Patch{};
        Patch patch{&NavTriangle(mesh, ground.triangle).GetNavTag()};
        FloodFrom(ground.triangle, [&](std::uint32_t index, const auto& offer) {
            const NavTriangle triangle(mesh, index);
            for (unsigned side = 0; side < 3; ++side) {
                patch.bounds.Include(triangle.GetCorners()[side]);
                const NavTriangle next = triangle.GetNeighbour(side);
                if (next && &next.GetNavTag() == patch.tag) offer(next.GetIndex());
            }
        });
        return patch;
    });
}

void ClosedPatches::Apply(std::span<const StepSubject> closed, const WalkGrid& grid, IQuery& query) {
    const GridLayout& layout = grid.GetLayout();
    const Vec3f half{layout.cellSize / 2, 0, layout.cellSize / 2};
    Wrap(closed, query, [&](Vec3f place) {
        const GridCell start = layout.CellAt(place);
        Patch patch{&grid.GetTag(start)};
        FloodFrom(std::pair(start.column, start.row), [&](std::pair<int, int> at, const auto& offer) {
            const auto [column, row] = at;
            if (grid.IsBlocked({column, row}) || grid.GetTag({column, row}) != *patch.tag) return;
            patch.bounds.Include(
                {layout.CentreOf({column, row}) - half, layout.CentreOf({column, row}) + half});
            for (const int step : {-1, 1}) {
                offer({column + step, row});
                offer({column, row + step});
            }
        });
        return patch;
    });
}

void ClosedPatches::Wrap(std::span<const StepSubject> closed, IQuery& query,
                         FunctionRef<Patch(Vec3f)> patchAt) {
    wrapper_ = {&query.GetLogic(), query.GetUntypedUserData()};
    for (const StepSubject& subject : closed) {
        if (subject.link || subject.volume || !IsInRange(subject.place)) continue;
        const Patch patch = patchAt(subject.place);
        // The door may have been edited away since, and plain ground must not be closed in its stead.
        if (patch.tag != nullptr && !patch.tag->GetLabel().empty())
            wrapper_.amendment.patches.push_back(patch);
    }
    if (wrapper_.amendment.patches.empty()) return;
    table_ = wrapper_.Table();
    query.SetLogic(table_, &wrapper_);
}

}  // namespace wend::detail
