#include "routing/zone_map.h"

#include "core/maths/ordering.h"
#include "mesh/locate.h"
#include "search/link_landings.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A Ground that notes what the policy says.
class RecordingGround : public PolicyGround {
public:
    RecordingGround(const Rules& rules, ReadLog& log, PolicyRecord& record)
        : PolicyGround(rules, log), record_(record) {}

    float FaceCost(std::uint32_t face) {
        const float cost = PolicyGround::FaceCost(face);
        record_.NoteFace(GetRules(), face, cost != kForbidden);
        return cost;
    }
    bool MayCross(std::uint32_t face, std::uint32_t edge) {
        if (!GetRules().ChecksTransitions()) return true;
        const bool isAllowed = GetRules().MayEnter(face, edge);
        record_.NoteCrossing(GetRules(), face, edge, isAllowed);
        return isAllowed;
    }
    float LinkCost(std::uint32_t node, const LinkArc& arc) {
        const float cost = PolicyGround::LinkCost(node, arc);
        if (!arc.isOpen || GetRules().IsClosed(arc.id)) return cost;
        const auto number =
            static_cast<std::uint32_t>(&arc - Live(*GetRules().mesh).links.nodes[node].arcs.data());
        record_.NoteLink(node, number, *arc.tag, cost != kForbidden);
        return cost;
    }
    bool MayEnter(const NavTag& from, const NavTag& to, const Vec3f& at) {
        const bool isAllowed = PolicyGround::MayEnter(from, to, at);
        if (GetRules().ChecksTransitions()) record_.NoteTransition(from, to, at, isAllowed);
        return isAllowed;
    }

private:
    PolicyRecord& record_;
};

}  // namespace

/// Keeps a Flood inside one zone, and lists the zone's exits as it goes.
class ZoneMap::Surveyor {
public:
    Surveyor(ZoneMap& map, RecordingGround& ground) : map_(map), ground_(ground), layer_(ground.Layer()) {}

    /// The flood calls this once for each face that it takes.
    void Read(const Face& face) {
        const auto index = static_cast<std::uint32_t>(&face - layer_.faces.data());
        const LiveMesh& mesh = Live(*ground_.GetRules().mesh);
        ground_.Read(face);
        mesh.ForEachLinkNode(layer_, index, [&](std::uint32_t node) {
            ForEachLanding(mesh, layer_, ground_, map_.stops_, node, [&](std::uint32_t stop) {
                const Location& landing = mesh.links.nodes[map_.stops_[stop].node].ground;
                map_.exits_.push_back(mesh.FaceOfTriangle(layer_, landing.triangle));
            });
        });
        if (!ground_.GetRules().ChecksTransitions()) return;
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Edge& side = layer_.edges[edge];
            if (!side.IsWall() && PassageOf(index, edge) == Passage::OneWay)
                map_.exits_.push_back(side.neighbour);
        }
    }
    float CostAcross(std::uint32_t face, std::uint32_t edge) {
        return PassageOf(face, edge) == Passage::BothWays ? 1 : kForbidden;
    }
    static float FaceCost(std::uint32_t /*face*/) { return kForbidden; }
    static float LinkCost(std::uint32_t /*node*/, const LinkArc& /*arc*/) { return kForbidden; }
    static bool MayEnter(const NavTag& /*from*/, const NavTag& /*to*/, const Vec3f& /*at*/) { return false; }

private:
    enum class Passage : std::uint8_t { None, OneWay, BothWays };

    Passage PassageOf(std::uint32_t face, std::uint32_t edge) {
        const Edge& side = layer_.edges[edge];
        const bool isAlike = layer_.faces[side.neighbour].surface == layer_.faces[face].surface;
        if (isAlike && ground_.GetRules().logic->kind != LogicKind::PerTriangle) {
            ground_.Read(layer_.faces[side.neighbour]);
            return Passage::BothWays;
        }
        if (ground_.FaceCost(side.neighbour) == kForbidden || !ground_.MayCross(face, edge))
            return Passage::None;
        return ground_.MayCross(side.neighbour, side.twin) ? Passage::BothWays : Passage::OneWay;
    }

    ZoneMap& map_;
    RecordingGround& ground_;
    const FaceLayer& layer_;
};

bool ZoneMap::IsCurrent(const Rules& rules, const DatabaseState& database) {
    if (database_ != database.identity ||
        log_.HasChanged(database.mesh, rules.logic->kind == LogicKind::PerTriangle) ||
        !record_.StillHolds(rules))
        Forget();
    return database_ != nullptr;
}

void ZoneMap::BeginQuestion(const Rules& rules, const DatabaseState& database) {
    const bool isInUpdate = database.observers.IsNotifying();
    if ((std::exchange(wasAskedInUpdate_, isInUpdate) || isInUpdate) && record_.MayRestOnCostMaps(rules))
        Forget();
}

void ZoneMap::Clear(const Rules& rules, const DatabaseState& database) {
    database_ = database.identity;
    log_.Begin(database.mesh);
    record_.Begin(rules);
    flood_.Begin(database.mesh, rules.Layer());
    isFlooding_ = false;
    zones_.clear();
    exits_.clear();
}

void ZoneMap::Ask(const Rules& rules, const Location& start, const Location& goal) {
    const auto listFaces = [&](const FaceList& around, Vector<std::uint32_t>& faces) {
        faces.clear();
        for (const std::uint32_t face : around) {
            log_.Read(rules.Layer().faces[face]);
            if (IsUsable(rules.FaceCost(face))) faces.push_back(face);
        }
    };
    listFaces(FacesOfStart(rules, start), waiting_);
    listFaces(FacesOfGoal(rules, goal), goalFaces_);
    isLeft_.Clear();
}

PathResult ZoneMap::Run(const Rules& rules, std::uint64_t& steps) {
    RecordingGround ground(rules, log_, record_);
    Surveyor surveyor(*this, ground);
    while (true) {
        if (isFlooding_) {
            isFlooding_ = !flood_.Run(surveyor, steps);
            zones_.back().exitCount = static_cast<std::uint32_t>(exits_.size()) - zones_.back().firstExit;
        }
        if (ground.SawInvalidCost()) {
            Forget();
            return PathResult::InvalidCost;
        }
        if (isFlooding_) return PathResult::NotDone;
        if (waiting_.empty()) return PathResult::Unreachable;

        const std::uint32_t face = waiting_.back();
        if (!flood_.HasReached(face)) {
            ground.FaceCost(face);
            flood_.AddStart(face, static_cast<std::uint32_t>(zones_.size()));
            zones_.push_back({static_cast<std::uint32_t>(exits_.size())});
            isFlooding_ = true;
            continue;
        }
        waiting_.pop_back();
        if (HoldsGoal(flood_.LabelOf(face))) return PathResult::Found;
        Leave(flood_.LabelOf(face));
    }
}

bool ZoneMap::HoldsGoal(std::uint32_t zone) const {
    return std::ranges::any_of(goalFaces_, [&](std::uint32_t face) { return flood_.LabelOf(face) == zone; });
}

void ZoneMap::Leave(std::uint32_t zone) {
    isLeft_.Fit(zones_.size());
    if (std::exchange(isLeft_.Get(zone, false), true)) return;
    if (!zones_[zone].isTidy) Tidy(zones_[zone]);
    const auto exits = std::span(exits_).subspan(zones_[zone].firstExit, zones_[zone].exitCount);
    waiting_.insert(waiting_.end(), exits.begin(), exits.end());
}

/// Merges the exits that are known to lead to the same zone.
void ZoneMap::Tidy(Zone& zone) {
    const auto exits = std::span(exits_).subspan(zone.firstExit, zone.exitCount);
    const auto known = Partition(exits, [&](std::uint32_t face) { return !flood_.HasReached(face); });
    zone.isTidy = known.size() == exits.size();
    const auto zoneOf = [&](std::uint32_t face) { return flood_.LabelOf(face); };
    Sort(known, {}, zoneOf);
    zone.exitCount -= static_cast<std::uint32_t>(std::ranges::unique(known, {}, zoneOf).size());
}

}  // namespace wend::detail
