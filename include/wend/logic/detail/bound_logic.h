#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/logic/detail/logic_table.h"

// A policy together with its user data, which may never have been given.
namespace wend::detail {

/// Forgets the type of user data. LogicCalls restores it, const included.
template <class Type>
void* EraseUserData(Type* userData) {
    return const_cast<void*>(static_cast<const void*>(userData));
}

/// Stands in for a policy that must not be called.
struct ForbidsEverything : SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& /*tag*/) { return false; }
};

enum class UserDataFault : std::uint8_t { None, Missing, WrongType };

struct BoundLogic {
    /// The policy before any user data has been given.
    static constexpr BoundLogic WithoutData(const LogicTable& table) {
        return {&table, nullptr, table.needsUserData ? UserDataFault::Missing : UserDataFault::None};
    }
    /// What to call, so that nothing ever reads data that is not there.
    [[nodiscard]] const LogicTable& InForce() const {
        return fault == UserDataFault::None ? *table : kLogicTable<ForbidsEverything>;
    }

    const LogicTable* table = &kLogicTable<DefaultTraverseLogic>;
    void* userData = nullptr;
    UserDataFault fault = UserDataFault::None;
};

/// A class of the game's that converts to a pointer.
template <class Handle, class Data>
concept HandleTo = std::is_class_v<std::remove_cvref_t<Handle>> && std::is_convertible_v<Handle, Data*>;

/// A pointer to `Data` that notes the type which it was made from, even if `Data` is void.
template <class Data>
struct NotedPointer {
    NotedPointer(std::nullptr_t = nullptr) {}
    template <HandleTo<Data> Handle>
    NotedPointer(Handle&& handle)  // NOLINT(bugprone-forwarding-reference-overload)
        : NotedPointer(static_cast<Data*>(std::forward<Handle>(handle))) {}
    template <class Type>
        requires std::is_convertible_v<Type*, Data*>
    NotedPointer(Type* data)
        : pointer(EraseUserData(data)),
          type(&typeMark<std::remove_const_t<Type>>),
          isConst(std::is_const_v<Type>) {}

    /// Whether it may be the user data of this policy.
    [[nodiscard]] bool Suits(const LogicTable& table) const {
        return pointer == nullptr || table.Takes(type, isConst);
    }

    void* pointer = nullptr;
    const TypeMark* type = nullptr;
    bool isConst = false;
};

/// The parameter that takes a `Data*` without losing its type.
template <class Data>
using UserDataPointer = std::conditional_t<std::is_void_v<Data>, NotedPointer<Data>, Data*>;

/// The user data of a function that can report its absence. It tells null from an argument left out.
template <class Logic>
struct UserDataArgument {
    UserDataArgument() = default;
    UserDataArgument(UserDataOf<Logic>* userData) : logic{&kLogicTable<Logic>, EraseUserData(userData)} {}
    template <HandleTo<UserDataOf<Logic>> Handle>
    UserDataArgument(Handle&& handle)  // NOLINT(bugprone-forwarding-reference-overload)
        : UserDataArgument(static_cast<UserDataOf<Logic>*>(std::forward<Handle>(handle))) {}

    BoundLogic logic = BoundLogic::WithoutData(kLogicTable<Logic>);
};

/// The default for the user data of a function that has no way to report its absence.
template <class Logic>
constexpr UserDataOf<Logic>* NoUserData() {
    // clang-format off
    static_assert(!NeedsUserData<Logic>, "wend: this TraverseLogic declares UserData, so pass some; pass nullptr if it can do without");
    // clang-format on
    return nullptr;
}

/// ErrorCode::MissingUserData, with what to do about it.
WEND_API Error MissingUserDataError();

}  // namespace wend::detail
