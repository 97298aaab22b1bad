#pragma once

#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// Rules under which every transition is judged as if it were made the other way, for a search that
/// starts at the goal. Links are left to the search.
class ReversedRules {
public:
    explicit ReversedRules(const Rules& forward)
        : forward_(forward), reversed_(forward), table_(*forward.logic) {
        if (!forward.ChecksTransitions()) return;
        table_.tagCost = &Pass<&LogicTable::tagCost>;
        table_.faceCost = &Pass<&LogicTable::faceCost>;
        table_.linkCost = &Pass<&LogicTable::linkCost>;
        table_.heuristic = &Pass<&LogicTable::heuristic>;
        table_.scanGround = &Pass<&LogicTable::scanGround>;
        table_.canEnter = [](void* rules, const NavTag& from, const NavTag& to, const Vec3f& at) {
            return static_cast<const Rules*>(rules)->MayEnter(to, from, at);
        };
        reversed_.logic = &table_;
        reversed_.userData = &forward_;
    }
    ReversedRules(const ReversedRules&) = delete;
    ReversedRules& operator=(const ReversedRules&) = delete;

    [[nodiscard]] const Rules& Get() const { return reversed_; }

private:
    template <auto Method, class Answer, class... Arguments>
    static Answer Pass(void* rules, Arguments... arguments) {
        const Rules& forward = *static_cast<const Rules*>(rules);
        return (forward.logic->*Method)(forward.userData, arguments...);
    }

    Rules forward_;
    Rules reversed_;
    LogicTable table_;
};

}  // namespace wend::detail
