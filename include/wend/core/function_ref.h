#pragma once

#include <type_traits>
#include <utility>

namespace wend {

/// A reference to something callable, for use as a parameter. It neither owns nor allocates.
template <class Signature>
class FunctionRef;

/// See the primary template.
template <class Return, class... Args>
class FunctionRef<Return(Args...)> {
public:
    /// Refers to `callable`, which must outlive every call.
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef> &&
                 std::is_invocable_r_v<Return, const Callable&, Args...>)
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* target, Args... args) -> Return {
              return (*static_cast<const Callable*>(target))(std::forward<Args>(args)...);
          }) {}

    /// Makes the call.
    Return operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

private:
    const void* callable_;
    Return (*call_)(const void*, Args...);
};

}  // namespace wend
