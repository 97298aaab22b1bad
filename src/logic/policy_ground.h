#pragma once

#include <algorithm>

#include "core/memory/heap_bytes.h"
#include "mesh/locate.h"
#include "search/slope_pricer.h"
#include "wend/core/detail/memory.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// Remembers what a search has looked at, so that it can tell after a pause whether any of it changed.
class ReadLog {
public:
    void Begin(const LiveMesh& mesh) {
        revision_ = mesh.revision;
        if (++stamp_ == 0) std::ranges::fill(cells_, stamp_++);
        cells_.resize(mesh.cells.size());
        nodes_.clear();
    }
    void Read(const Face& face) { cells_[face.cell] = stamp_; }
    void ReadLinkNode(std::uint32_t node) { nodes_.push_back(node); }

    /// Whether the sectors, or anything that was read, changed since Begin() or the last call.
    bool HasChanged(const LiveMesh& mesh, bool readsCostMaps);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(cells_, nodes_); }

private:
    std::uint64_t revision_ = 0;
    std::uint32_t stamp_ = 0;
    Vector<std::uint32_t> cells_;
    Vector<std::uint32_t> nodes_;
};

inline SlopePricer SlopesOf(const Rules& rules) {
    return {rules.PricesSlopes() ? rules.logic->slopeCosts : nullptr, rules.userData, rules.isReversed};
}

/// Rules as the `Ground` of a search. An invalid multiplier forbids, and is remembered.
class PolicyGround {
public:
    PolicyGround(const Rules& rules, ReadLog& log) : rules_(rules), layer_(rules.Layer()), log_(log) {}

    float FaceCost(std::uint32_t face) {
        Read(layer_.faces[face]);
        return Checked(rules_.FaceCost(face));
    }
    float CostAcross(std::uint32_t face, std::uint32_t edge) {
        Read(layer_.faces[layer_.edges[edge].neighbour]);
        return Checked(rules_.CostAcross(face, edge));
    }
    /// Under reversed rules, that of the link's other direction.
    float LinkCost(std::uint32_t node, const LinkArc& arc) {
        log_.ReadLinkNode(node);
        log_.ReadLinkNode(arc.to);
        if (!rules_.isReversed) return CostOfArc(node, arc);
        for (const LinkArc& back : Live(*rules_.mesh).links.nodes[arc.to].arcs) {
            if (back.id == arc.id && back.to == node) return CostOfArc(arc.to, back);
        }
        return kForbidden;
    }
    [[nodiscard]] bool MayEnter(const NavTag& from, const NavTag& to, const Vec3f& at) const {
        return rules_.MayEnter(from, to, at);
    }
    void Read(const Face& face) { log_.Read(face); }
    void ReadLink(std::uint32_t node, std::uint32_t other) {
        log_.ReadLinkNode(node);
        log_.ReadLinkNode(other);
    }
    static bool IsRestricted() { return true; }
    [[nodiscard]] SlopePricer Slopes() const { return SlopesOf(rules_); }

    [[nodiscard]] bool SawInvalidCost() const { return sawInvalidCost_; }
    [[nodiscard]] const Rules& GetRules() const { return rules_; }
    [[nodiscard]] const FaceLayer& Layer() const { return layer_; }

private:
    float CostOfArc(std::uint32_t node, const LinkArc& arc) {
        return arc.isOpen ? Checked(rules_.LinkCost(Live(*rules_.mesh).links.View(node, arc))) : kForbidden;
    }
    float Checked(float multiplier) {
        if (multiplier > 0) return multiplier;
        sawInvalidCost_ = true;
        return kForbidden;
    }

    const Rules& rules_;
    const FaceLayer& layer_;
    ReadLog& log_;
    bool sawInvalidCost_ = false;
};

/// The faces in which a route may start at a location.
inline FaceList FacesOfStart(const Rules& rules, const Location& start) {
    const std::uint32_t face = rules.FaceOf(start.triangle);
    return start.hasSide ? FacesOpenFrom(rules.Layer(), rules, face, start.plan)
                         : FacesTouching(rules.Layer(), face, start.plan);
}

/// The faces in which a route may end at a location.
inline FaceList FacesOfGoal(const Rules& rules, const Location& goal) {
    return FacesOfStart(rules.Reversed(), goal);
}

/// What a policy's multipliers are like, over the whole database.
struct CostSurvey {
    /// The multiplier of all allowed ground, or 0 if they differ, are not known or depend on the slope.
    float uniform = 0;
    /// No metre of ground or link costs less. Zero if the policy supplies its own bound instead.
    float least = 0;
    float leastSlopeCost = 1;  ///< No slope has a lower multiplier.
    bool hasInvalid = false;
};

/// `ground` is the range of the ground's multipliers, if that is known already.
CostSurvey SurveyCosts(const Rules& rules, const CostRange* ground = nullptr);

/// What a rise or fall of one step of the lattice adds to the cost of level ground, in metres of it. No
/// search need be finer than that.
float SlopeCostOfRounding(const Rules& rules);

/// The range of the slope multipliers up to this rise or fall, going by a few dozen of them.
CostRange SurveySlopeCosts(const Rules& rules, float steepest = kSteepestRise);

/// Calls `visit(tag, multiplier)` so that, for each tag of links, the least multiplier is among the calls.
template <class Visit>
void ForEachLinkCost(const Rules& rules, const Visit& visit) {
    const LinkTable& links = Live(*rules.mesh).links;
    if (!rules.logic->pricesEachLink) {
        for (const LinkTable::TagUse& use : links.tags)
            visit(*use.tag, rules.logic->tagCost(rules.userData, *use.tag));
        return;
    }
    for (std::uint32_t node = 0; node < links.nodes.size(); ++node) {
        for (const LinkArc& arc : links.nodes[node].arcs) {
            if (arc.isOpen) visit(*arc.tag, rules.logic->linkCost(rules.userData, links.View(node, arc)));
        }
    }
}

}  // namespace wend::detail
