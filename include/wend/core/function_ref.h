#pragma once

#include <memory>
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
    /// Refers to a lambda or another function object, which must outlive every call and may change itself.
    template <class Callable, class Object = std::remove_reference_t<Callable>>
        requires(std::is_class_v<Object> && !std::is_same_v<std::remove_const_t<Object>, FunctionRef> &&
                 std::is_invocable_r_v<Return, Object&, Args...>)
    FunctionRef(Callable&& callable)  // NOLINT(bugprone-forwarding-reference-overload)
        : target_{.object = std::addressof(callable)}, call_([](Target target, Args... args) -> Return {
              Object& object = *const_cast<Object*>(static_cast<const Object*>(target.object));
              return static_cast<Return>(object(std::forward<Args>(args)...));
          }) {}
    /// Refers to a plain function. The pointer is copied.
    template <class Function>
        requires(std::is_function_v<Function> && std::is_invocable_r_v<Return, Function&, Args...>)
    FunctionRef(Function* function)
        : target_{.function = reinterpret_cast<void (*)()>(function)},
          call_([](Target target, Args... args) -> Return {
              return static_cast<Return>(
                  reinterpret_cast<Function*>(target.function)(std::forward<Args>(args)...));
          }) {}

    /// Makes the call.
    Return operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    union Target {
        const void* object;
        void (*function)();
    };

    Target target_;
    Return (*call_)(Target, Args...);
};

}  // namespace wend
