#pragma once

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "routing/estimates/goal_estimate.h"
#include "routing/estimates/guidance.h"
#include "routing/regions/climb.h"
#include "search/link_stops.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Finds a route by region tables.
///
/// The ground is taken as pieces: the largest regions that have fresh tables, and the leaves that have none.
/// Each end climbs to the border of its piece, and A* runs between the borders. A leaf without a table is
/// open: the search sweeps it from node to node, and asks the policy itself. Links are always asked about.
///
/// Tables know nothing of one-way borders or of what is closed for one query, so a route may break those
/// rules. The caller then has the leaves opened, and searches again.
class RegionSearch {
public:
    enum class Outcome : std::uint8_t { Paused, Found, Unreachable, Unsure };

    /// Takes the tables of a Guidance, which has some. Opens only the leaves that they are wrong about.
    void UseTables(const Rules& rules, const Guidance& guidance);
    void Open(const Rules& rules, std::uint32_t face);

    void Begin(const Rules& rules, const Guidance& guidance, const Location& start, const Location& goal);
    Outcome Run(PolicyGround& ground, std::uint64_t& steps);

    /// After Found, what the route costs before it is straightened.
    [[nodiscard]] float Cost() const { return best_.cost * scale_; }
    /// After Found, the most that lies between two points in any region that the best route might cross.
    [[nodiscard]] float WidestGap() const;
    /// After Found, sets `way` to the route, from the goal back to the start.
    bool Unpack(Vector<Waypoint>& way) const;
    [[nodiscard]] const LinkStops& Stops() const { return stops_; }
    /// 0 is the start, and 1 the goal.
    [[nodiscard]] const FaceList& FacesOfEnd(std::size_t end) const { return ends_[end].faces; }
    [[nodiscard]] const RegionMap& Map() const { return *tables_.map; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(isOpened_, estimate_, ends_[0].climb, ends_[1].climb, pieces_, pieceOfRegion_,
                         graphs_, costs_, remaining_, priorities_, parents_, toGoal_, entries_, open_, stops_,
                         sweep_);
    }

private:
    /// Where a label's cost came from: another label of its piece, or one of these.
    static constexpr std::uint32_t kFromStart = 1U << 30;
    static constexpr std::uint32_t kFromEntry = 1U << 29;

    /// It has a label for each border point; if it is open, for each node.
    struct Piece {
        std::uint32_t region = 0;
        std::uint32_t firstLabel = 0;
        std::uint32_t labelCount = 0;      ///< A multiple of four.
        const LeafGraph* graph = nullptr;  ///< Null unless it is open.
        float queuedAt = kNoWay;
        bool hasGoal = false;
    };
    /// A route's coming into a piece.
    struct Entry {
        std::uint32_t piece = kNone;  ///< The one that it left; kNone after links.
        std::uint32_t source = 0;     ///< The label there, or the stop.
        std::uint8_t exit = 0;        ///< The border point that it left by.
        std::uint8_t point = 0;       ///< The one that it came in by.
    };
    struct End {
        Location location;
        FaceList faces;
        std::uint32_t leaf = kNone;
        bool climbs = false;
        Climb climb;
    };
    /// The best route so far: to a label and on to the goal, or to a point at which the two climbs meet.
    struct Best {
        float cost = kNoWay;
        std::uint32_t piece = kNone;
        std::uint32_t label = 0;
        std::array<std::size_t, 2> heights{};
        std::array<std::uint8_t, 2> points{};
    };

    [[nodiscard]] std::uint32_t LeafOf(const Rules& rules, std::uint32_t face) const;
    [[nodiscard]] bool HasTable(std::uint32_t region) const {
        return tables_.set->HasFreshTable(region) && (!hasOpened_ || isOpened_.Find(region) == nullptr);
    }
    [[nodiscard]] LeafView ViewOf(const Rules& rules, std::uint32_t leaf, const LeafGraph* graph) const {
        return {&Live(*rules.mesh), &rules.Layer(), &Map()[leaf], graph};
    }
    void SetOut(PolicyGround& ground);
    bool PlaceEnd(const Rules& rules, End& end);
    void BeginSweep(const Rules& rules, const End& end, std::uint32_t leaf, const LeafGraph* openGraph);
    void Meet();
    void JoinEnd(PolicyGround& ground, End& end);
    void JoinOpenLeaf(PolicyGround& ground, const End& end, std::uint32_t leaf);

    /// kNone, and the search is unsure, if the leaf cannot be searched.
    std::uint32_t PieceOf(PolicyGround& ground, std::uint32_t leaf);
    std::uint32_t AddPiece(PolicyGround& ground, std::uint32_t region);
    void Step(PolicyGround& ground);
    void LeavePortal(PolicyGround& ground, std::uint32_t piece, std::uint32_t label);
    void LeaveNode(PolicyGround& ground, std::uint32_t piece, std::uint32_t label);
    void LeaveStop(PolicyGround& ground, std::uint32_t stop);
    /// Takes the routes at some points of a portal, whose labels follow `label`, out of their piece.
    void Exit(PolicyGround& ground, const Portal& portal, Entry entry, std::uint32_t count);
    void Enter(std::uint32_t piece, const Entry& entry, float cost);
    bool Lower(std::uint32_t piece, std::uint32_t label, float cost, std::uint32_t from);
    void Queue(std::uint32_t piece);
    void QueueStop(const Rules& rules, std::uint32_t stop);

    Tables tables_;
    float scale_ = 1;
    bool hasOpened_ = false;
    StampedArray<bool> isOpened_;
    CostSurvey survey_;
    GoalEstimate estimate_;
    std::array<End, 2> ends_;
    bool hasSetOut_ = false;
    bool isUnsure_ = false;
    std::uint64_t work_ = 0;      ///< Steps that have yet to be paid for.
    std::uint64_t openWork_ = 0;  ///< All steps in open leaves.
    Best best_;

    Vector<Piece> pieces_;
    StampedArray<std::uint32_t> pieceOfRegion_;
    Deque<LeafGraph> graphs_;
    std::size_t graphCount_ = 0;
    // By label. Costs are those of the tables, without the scale.
    Vector<float> costs_;
    Vector<float> remaining_;
    Vector<float> priorities_;  ///< kNoWay unless it waits to be left.
    Vector<float> parents_;     ///< The bits of a number.
    Vector<float> toGoal_;
    std::uint32_t labelCount_ = 0;
    Vector<Entry> entries_;
    OpenList open_;
    LinkStops stops_;
    LeafSweep sweep_;
};

}  // namespace wend::detail
