#pragma once

#include <array>
#include <cstdint>

#include "core/memory/heap_bytes.h"
#include "grid/grid_rules.h"
#include "wend/core/detail/memory.h"
#include "wend/grid/grid_query.h"

namespace wend::detail {

/// A search from cell to cell that can pause. It lives in a WorkingMemory.
class CellSearch {
public:
    struct Request {
        const GridCells& cells;
        const LogicTable& logic;
        void* userData;
        std::span<const PatchId> closed;
        GridCell from;
        GridCell to;
        GridSearch search;
        float radius = 0;
    };

    /// Returns NotDone if there is something to run.
    GridResult Begin(const Request& request);
    /// Takes what it does from `steps`, and returns NotDone if they run out.
    GridResult Run(std::uint64_t& steps);
    /// After Found.
    void WriteRoute(Vector<GridCell>& cells, Path& path);

    [[nodiscard]] SearchTicket Ticket() const { return {this, serial_}; }
    [[nodiscard]] bool HasChanged(const GridCells& cells) const {
        return &cells != &rules_.Cells() || cells.revision != revision_;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(rules_, pages_, open_); }

private:
    enum class Method : std::uint8_t {
        BreadthFirst,
        EveryNeighbour,
        Jumping,  ///< For equal costs. It finds as short a route, and skips the cells between corners.
    };
    /// A route goes from its parent first diagonally, and then straight.
    struct Node {
        double cost = 0;
        std::uint32_t stamp = 0;
        std::int16_t parentColumn = 0;
        std::int16_t parentRow = 0;

        [[nodiscard]] GridCell Parent() const { return {parentColumn, parentRow}; }
    };
    struct Candidate {
        double estimate = 0;
        double cost = 0;
        GridCell cell;

        /// Of equal estimates the one that has come furthest goes first.
        [[nodiscard]] bool IsWorseThan(const Candidate& other) const;
    };
    using NodePage = std::array<Node, std::size_t{kChunkSide} * kChunkSide>;

    [[nodiscard]] GridResult CheckEnds() const;
    Node& NodeAt(GridCell cell);
    void Offer(GridCell cell, GridCell parent, double cost);
    Candidate TakeBest();
    /// These return the steps that they count as.
    std::uint64_t OfferNeighbours(const Candidate& from);
    std::uint64_t OfferJumps(const Candidate& from);
    std::uint64_t Jump(const Candidate& from, GridCell move);

    GridRules rules_;
    Method method_ = Method::EveryNeighbour;
    GridCell from_;
    GridCell to_;
    double leastMultiplier_ = 1;
    std::uint64_t revision_ = 0;
    std::uint64_t serial_ = 0;

    /// A page for each chunk that a search has touched, so memory follows the searches and not the grid.
    Vector<Owned<NodePage>> pages_;
    std::uint32_t stamp_ = 0;
    Vector<Candidate> open_;  ///< A heap; breadth first, a queue that starts at `nextOpen_`.
    std::size_t nextOpen_ = 0;
};

}  // namespace wend::detail
