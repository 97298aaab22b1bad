#pragma once

#include <exception>
#include <utility>

namespace wend::detail {

/// Calls `action` at the end of a scope, also when an exception from the game's code passes through.
template <class Action>
class [[nodiscard]] ScopeExit {
public:
    explicit ScopeExit(Action action) : action_(std::move(action)) {}
    ~ScopeExit() { action_(); }
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;

private:
    Action action_;
};

/// Calls `action` at the end of a scope only if an exception ends it.
template <class Action>
auto OnException(Action action) {
    return ScopeExit([action = std::move(action), before = std::uncaught_exceptions()] {
        if (std::uncaught_exceptions() > before) action();
    });
}

/// Raises a flag until the end of a scope.
inline auto RaiseFlag(bool& flag) {
    flag = true;
    return ScopeExit([&flag] { flag = false; });
}

}  // namespace wend::detail
