#pragma once

#include <tuple>

#include "core/memory/heap_bytes.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// What a cache has assumed of a policy: one question of each kind that was put to it, with the answer.
/// Asking those again shows a change in the user data at a fraction of the cost of asking everything.
class PolicyRecord {
public:
    void Begin(const Rules& rules);
    void NoteFace(const Rules& rules, std::uint32_t face, bool isAllowed);
    void NoteCrossing(const Rules& rules, std::uint32_t face, std::uint32_t edge, bool isAllowed);
    void NoteLink(std::uint32_t node, std::uint32_t arc, const NavTag& tag, bool isAllowed);
    void NoteTransition(const NavTag& from, const NavTag& to, Vec3f at, bool isAllowed);

    /// The ground and the links that were noted must not have changed.
    [[nodiscard]] bool StillHolds(const Rules& rules);
    /// Whether anything that was noted can have come from a cost map.
    [[nodiscard]] bool MayRestOnCostMaps(const Rules& rules) const {
        return rules.logic->kind == LogicKind::PerTriangle || !atPlaces_.empty();
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(questions_, atPlaces_); }

private:
    enum class Kind : std::uint8_t { Face, Crossing, Link, Transition };

    struct Question {
        Kind kind;
        bool isAllowed;
        const NavTag* from = nullptr;
        const NavTag* to = nullptr;
        std::uint32_t owner = 0;  ///< A face or a link node.
        std::uint32_t part = 0;   ///< An edge or an arc.
        Vec3f at;

        [[nodiscard]] auto Key() const {
            return std::tuple(kind, isAllowed, reinterpret_cast<std::uintptr_t>(from),
                              reinterpret_cast<std::uintptr_t>(to));
        }
    };

    void Note(const Question& question);
    static bool HaveSameAnswers(const Rules& rules, const Vector<Question>& questions);
    static bool Ask(const Rules& rules, const Question& question);

    const LogicTable* logic_ = nullptr;
    void* userData_ = nullptr;
    Body body_;
    ClosedSet closed_;
    Vector<Question> questions_;  ///< Sorted by key.
    /// Every question about a link or a transition. A policy may answer those from a cost map anywhere, so
    /// all are asked again when the database has changed.
    Vector<Question> atPlaces_;
    std::uint64_t revision_ = 0;
};

}  // namespace wend::detail
