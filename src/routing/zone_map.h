#pragma once

#include <memory>

#include "core/memory/heap_bytes.h"
#include "database/database_state.h"
#include "logic/policy_ground.h"
#include "logic/policy_record.h"
#include "search/flood.h"
#include "wend/core/detail/memory.h"
#include "wend/query/path_result.h"

namespace wend::detail {

/// Remembers what can be reached from where under one policy.
///
/// A zone is ground in which one can walk from anywhere to anywhere. Zones are flooded when a question first
/// comes to them, and are joined by their exits: one-way borders and links.
class ZoneMap {
public:
    /// Whether what it knows is still true.
    bool IsCurrent(const Rules& rules, const DatabaseState& database);
    /// What is learnt while cost maps are being written holds for one question only.
    void BeginQuestion(const Rules& rules, const DatabaseState& database);
    void Clear(const Rules& rules, const DatabaseState& database);
    void Forget() { database_.reset(); }

    /// Poses a question. A flood that the last one left unfinished is carried on.
    void Ask(const Rules& rules, const Location& start, const Location& goal);
    /// Returns Found, Unreachable, InvalidCost, or NotDone if the steps ran out.
    PathResult Run(const Rules& rules, std::uint64_t& steps);
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(log_, record_, flood_, stops_, zones_, exits_, goalFaces_, waiting_, isLeft_);
    }

private:
    class Surveyor;

    struct Zone {
        std::uint32_t firstExit = 0;
        std::uint32_t exitCount = 0;
        bool isTidy = false;  ///< It has only one exit to each other zone.
    };

    [[nodiscard]] bool HoldsGoal(std::uint32_t zone) const;
    void Leave(std::uint32_t zone);
    void Tidy(Zone& zone);

    std::shared_ptr<const char> database_;
    ReadLog log_;
    PolicyRecord record_;
    Flood flood_;
    LinkStops stops_;
    bool isFlooding_ = false;
    bool wasAskedInUpdate_ = false;
    Vector<Zone> zones_;
    Vector<std::uint32_t> exits_;  ///< The faces that they lead to.

    Vector<std::uint32_t> goalFaces_;
    Vector<std::uint32_t> waiting_;
    StampedArray<bool> isLeft_;
};

}  // namespace wend::detail
