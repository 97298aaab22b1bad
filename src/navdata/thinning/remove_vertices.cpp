#include <algorithm>
#include <utility>
#include "navdata/thinning/outline_corners.h"
#include "navdata/thinning/retriangulation.h"
#include "navdata/thinning/thinning.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Triangles of one tag around a vertex, turning left.
struct VertexFan {
    Vector<std::uint32_t> spokes;  ///< For each triangle, its edge that leaves the vertex.
    Vector<std::uint32_t> rim;
    Retriangulation replacement;
};

class VertexRemover {
public:
    explicit VertexRemover(WorkMesh& mesh) : mesh_(&mesh), spokeOf_(mesh.vertices.size(), kNone) {
        for (std::uint32_t edge = 0; edge < mesh.EdgeCount(); ++edge) {
            if (!mesh.IsRemovedEdge(edge)) spokeOf_[mesh.From(edge)] = edge;
        }
    }

    /// Finds the fans around a vertex: one, or one on each side of a border. Returns how many triangles
    /// they have, which is zero if the vertex is not in use.
    std::size_t Gather(std::uint32_t vertex) {
        vertex_ = vertex;
        fanCount_ = 0;
        if (spokeOf_[vertex] == kNone) return 0;
        std::uint32_t first = spokeOf_[vertex];
        isClosed_ = false;
        while (!isClosed_ && !IsOutline(*mesh_, first)) {
            first = NextEdge(mesh_->Twin(first));
            isClosed_ = first == spokeOf_[vertex];
        }
        const std::uint32_t beyond = GatherFan(first);
        if (isClosed_ || beyond == kNone) return fans_[0].spokes.size();
        GatherFan(beyond);
        return fans_[0].spokes.size() + fans_[1].spokes.size();
    }

    /// Removes the vertex that was gathered last, if it can go.
    bool TryToRemove(HeightCheck fits) {
        if (!isClosed_ && WouldCloseOutline()) return false;
        for (VertexFan& fan : Fans()) {
            if (!FindReplacement(fan, fits)) return false;
        }
        std::array<std::uint32_t, 2> chords{kNone, kNone};
        for (std::size_t k = 0; k < fanCount_; ++k) chords[k] = Replace(fans_[k]);
        mesh_->Join(chords[0], chords[1]);
        for (const std::uint32_t chord : chords) {
            if (chord != kNone) NoteSpokes(chord / 3);
        }
        spokeOf_[vertex_] = kNone;
        return true;
    }

    std::span<VertexFan> Fans() { return std::span(fans_).first(fanCount_); }

private:
    /// Returns the spoke after the fan's last, or kNone at a wall.
    std::uint32_t GatherFan(std::uint32_t first) {
        VertexFan& fan = fans_[fanCount_++];
        fan.spokes.clear();
        fan.rim.clear();
        std::uint32_t spoke = first;
        do {
            fan.spokes.push_back(spoke);
            fan.rim.push_back(mesh_->To(spoke));
            spoke = mesh_->Twin(PreviousEdge(spoke));
        } while (spoke != kNone && spoke != first && !IsOutline(*mesh_, spoke));
        if (!isClosed_) fan.rim.push_back(mesh_->Apex(fan.spokes.back()));
        return spoke;
    }

    /// True if the chord that would replace the vertex is a wall or border already.
    [[nodiscard]] bool WouldCloseOutline() {
        for (const VertexFan& fan : Fans()) {
            if (fan.spokes.size() == 1 && IsOutline(*mesh_, NextEdge(fan.spokes[0]))) return true;
        }
        if (fanCount_ == 2) return false;
        const Vector<std::uint32_t>& rim = fans_[0].rim;
        std::uint32_t wall = NextEdge(fans_[0].spokes[0]);
        while (mesh_->Twin(wall) != kNone) wall = NextEdge(mesh_->Twin(wall));
        return mesh_->vertices[mesh_->To(wall)].plan == mesh_->vertices[rim.back()].plan ||
               mesh_->vertices[rim.front()].plan == mesh_->vertices[rim.back()].plan;
    }

    bool FindReplacement(VertexFan& fan, HeightCheck fits) {
        const auto find = [&](Retriangulation::Aim aim) {
            return fan.replacement.Find(*mesh_, vertex_, fan.rim, isClosed_, aim);
        };
        if (!find(Retriangulation::Aim::KeepHeights)) return false;
        if (ReplacementFits(fan, fits)) return true;
        return fan.rim.size() > 3 && find(Retriangulation::Aim::GoodShapes) && ReplacementFits(fan, fits);
    }

    [[nodiscard]] bool ReplacementFits(const VertexFan& fan, HeightCheck fits) const {
        // The last ears lie over the vertex, where a misfit is most likely.
        const std::span<const Retriangulation::Ear> ears = fan.replacement.Ears();
        return std::all_of(ears.rbegin(), ears.rend(), [&](const Retriangulation::Ear& ear) {
            const auto corner = [&](std::size_t k) { return mesh_->vertices[fan.rim[ear.place[k]]]; };
            return !ear.changesHeight || fits({corner(0), corner(1), corner(2)});
        });
    }

    void NoteSpokes(std::uint32_t triangle) {
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge)
            spokeOf_[mesh_->From(edge)] = edge;
    }

    /// Puts the ears in the fan's place. Returns the edge along the chord, or kNone for a closed fan.
    std::uint32_t Replace(const VertexFan& fan) {
        const std::uint32_t tag = mesh_->triangles[fan.spokes[0] / 3].tag;
        outside_.assign(fan.rim.size(), kNone);
        for (std::size_t k = 0; k < fan.spokes.size(); ++k) {
            outside_[k] = mesh_->Twin(NextEdge(fan.spokes[k]));
            mesh_->triangles[fan.spokes[k] / 3] = {};
        }
        const std::span<const Retriangulation::Ear> ears = fan.replacement.Ears();
        std::uint32_t chord = outside_[0];
        for (std::size_t k = 0; k < ears.size(); ++k) {
            const auto [before, tip, after] = ears[k].place;
            const std::uint32_t triangle = fan.spokes[k] / 3;
            mesh_->triangles[triangle] = {
                .vertex = {fan.rim[before], fan.rim[tip], fan.rim[after]}, .source = triangle, .tag = tag};
            mesh_->Join(3 * triangle, outside_[before]);
            mesh_->Join(3 * triangle + 1, outside_[tip]);
            if (k + 1 == ears.size()) mesh_->Join(3 * triangle + 2, outside_[after]);
            outside_[before] = 3 * triangle + 2;
            NoteSpokes(triangle);
            for (std::uint32_t side = 0; side < 3; ++side) {
                const bool isChord =
                    ears[k].place[side] + 1 == fan.rim.size() && ears[k].place[(side + 1) % 3] == 0;
                if (isChord) chord = 3 * triangle + side;
            }
        }
        return isClosed_ ? kNone : chord;
    }

    WorkMesh* mesh_;
    Vector<std::uint32_t> spokeOf_;
    std::uint32_t vertex_ = kNone;
    bool isClosed_ = false;
    std::size_t fanCount_ = 0;
    std::array<VertexFan, 2> fans_;
    Vector<std::uint32_t> outside_;  ///< For each place on the rim, the twin of the side that leaves it.
};

}  // namespace

struct VertexRemoval::State {
    VertexRemover remover;
    Vector<bool> isKept;
    Vector<std::uint32_t> dueInRound;
    Vector<std::uint32_t> waiting;
    Vector<std::uint32_t> later;
    std::size_t next = 0;
    std::uint32_t round = 0;

    void Postpone(std::uint32_t vertex) {
        if (isKept[vertex] || dueInRound[vertex] > round) return;
        dueInRound[vertex] = round + 1;
        later.push_back(vertex);
    }
    /// Returns how many triangles it looked at.
    std::size_t Visit(std::uint32_t vertex, HeightCheck fits) {
        if (dueInRound[vertex] > round) return 0;
        const std::size_t fanSize = remover.Gather(vertex);
        if (fanSize > 7 + std::size_t{round} * round / 8) {
            Postpone(vertex);
        } else if (fanSize > 0 && remover.TryToRemove(fits)) {
            for (const VertexFan& fan : remover.Fans()) {
                for (const std::uint32_t neighbour : fan.rim) Postpone(neighbour);
            }
        }
        return fanSize;
    }
};

VertexRemoval::VertexRemoval(WorkMesh& mesh, Vector<bool> isKept)
    : state_(MakeOwned<State>(
          State{VertexRemover(mesh), std::move(isKept), Vector<std::uint32_t>(mesh.vertices.size())})) {
    for (std::uint32_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        if (!state_->isKept[vertex]) state_->waiting.push_back(vertex);
    }
}

VertexRemoval::~VertexRemoval() = default;

// Each round removes only vertices that are not neighbours, and small fans go first. Sweeping along a line
// instead would build up huge fans of slivers.
bool VertexRemoval::Advance(HeightCheck fits, Effort& effort) {
    State& state = *state_;
    const auto visit = [&](std::size_t index) {
        effort.Spend(20 + 300 * state.Visit(state.waiting[index], fits));
    };
    for (; !state.waiting.empty(); ++state.round, state.next = 0) {
        if (!effort.WorkUpTo(state.next, state.waiting.size(), visit)) return false;
        state.waiting = std::exchange(state.later, {});
    }
    return true;
}

void RemoveVertices(WorkMesh& mesh, const Vector<bool>& isKept, HeightCheck fits) {
    Effort unlimited;
    VertexRemoval(mesh, isKept).Advance(fits, unlimited);
}

}  // namespace wend::detail
