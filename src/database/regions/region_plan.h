#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// How a sector divides into regions: leaves of a few dozen polygons, joined in pairs again and again. It
/// depends on the stored ground alone, so no edit, policy or other sector changes it.
struct RegionPlan {
    struct Node {
        std::uint32_t parent = kNone;
        std::array<std::uint32_t, 2> children{kNone, kNone};
        float breadth = 0;  ///< The side of a square with its area; more if its border is long. In metres.
        bool isWideOpen = false;  ///< Hereabouts walls hardly ever stand in the way for long.
        bool isGentle = true;     ///< Hereabouts ways are hardly longer than they are in plan.
    };

    Vector<Node> nodes;  ///< The leaves come first, and each parent after its children.
    std::uint32_t leafCount = 0;
    /// The leaves of cell c are those from firstLeafOfCell[c] up to the next cell's first.
    Vector<std::uint32_t> leavesOfCells;
    Vector<std::uint32_t> firstLeafOfCell;
    /// The same the other way round.
    Vector<std::uint32_t> cellsOfLeaves;
    Vector<std::uint32_t> firstCellOfLeaf;
    Vector<std::uint8_t> leafOfTriangle;  ///< Which of its cell's leaves a stored triangle is in.

    [[nodiscard]] std::size_t GetMemoryUsage() const;
};

/// Makes a RegionPlan a slice at a time.
///
/// Each polygon begins as a cluster. Two clusters merge when each is the other's best partner: the one with
/// the most border between them for their sizes. What is left as a border is therefore narrow, as doors are.
class RegionPlanner {
public:
    explicit RegionPlanner(const NavData& data);

    /// Works on, and returns the plan once it is finished.
    std::shared_ptr<const RegionPlan> Advance(std::uint64_t& steps);
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    enum class Phase : std::uint8_t {
        Polygons,
        Contacts,
        MergeLeaves,
        MergeParents,
        Leaves,
        Parents,
        Cells,
        LeafCells,
        Done
    };

    struct Contact {
        std::uint32_t cluster = 0;
        float points = 0;  ///< About how many a table would need on it.
        float length = 0;
    };
    struct Cluster {
        Vector<Contact> contacts;
        std::uint32_t parent = kNone;
        std::uint32_t heir = kNone;  ///< One of its ancestors.
        std::uint32_t size = 1;
        std::uint32_t scratch = kNone;  ///< A place in a list of contacts; later, its node.
        float area = 0;
        float excess = 0;      ///< What slopes add to the area.
        float border = 0;      ///< Its length.
        float openness = 0;    ///< Of its leaves, weighted by their sizes.
        float points = 0;      ///< On its border.
        bool isInLeaf = true;  ///< It is a leaf, or a part of one.
        bool isInChain = false;
        bool isWideOpen = false;
        bool isGentle = true;
    };

    [[nodiscard]] std::size_t CountOfPhase() const;
    /// Does one item of the phase, and returns its steps.
    std::uint64_t Work();
    std::uint64_t MakePolygons(std::uint32_t cell);
    std::uint64_t FindContacts(std::uint32_t cell);
    std::uint64_t FollowChain();
    std::uint32_t Current(std::uint32_t cluster);
    [[nodiscard]] float ScoreOf(const Cluster& cluster, const Contact& contact) const;
    const Contact* BestContact(std::uint32_t cluster);
    void Merge(std::uint32_t first, Contact second);
    void NumberLeaf(std::uint32_t index);
    void NumberParent(std::uint32_t index);
    std::uint64_t ListLeaves(std::uint32_t cell);
    std::uint64_t ListCell(std::uint32_t cell);

    NavData data_;
    std::shared_ptr<RegionPlan> plan_ = MakeShared<RegionPlan>();
    Phase phase_ = Phase::Polygons;
    std::uint32_t cursor_ = 0;
    Vector<std::uint32_t> polygonOfTriangle_;
    Vector<Cluster> clusters_;
    Vector<std::uint32_t> chain_;  ///< Each is the best partner of the one before.
    double area_ = 0;
    std::size_t contactCount_ = 0;
};

}  // namespace wend::detail
