#pragma once

#include <utility>

namespace wend::detail {

/// The library's way to the private members of its public classes, each of which names it as a friend.
/// `Access::GetMesh(database)` calls `database.GetMesh()`.
struct Access {
    template <class Type, class... Arguments>
    static Type Make(Arguments&&... arguments) {
        return Type(std::forward<Arguments>(arguments)...);
    }

#define WEND_FORWARD(method)                                                  \
    template <class Object, class... Arguments>                               \
    static decltype(auto) method(Object&& object, Arguments&&... arguments) { \
        return object.method(std::forward<Arguments>(arguments)...);          \
    }
    WEND_FORWARD(GetCells)
    WEND_FORWARD(GetFit)
    WEND_FORWARD(GetIndex)
    WEND_FORWARD(GetLogic)
    WEND_FORWARD(GetMesh)
    WEND_FORWARD(GetQueuePlace)
    WEND_FORWARD(GetRules)
    WEND_FORWARD(GetScratch)
    WEND_FORWARD(GetState)
    WEND_FORWARD(GetStorage)
    WEND_FORWARD(GetSystem)
    WEND_FORWARD(ReserveShortPath)
    WEND_FORWARD(SetLogic)
    WEND_FORWARD(AskFor)
    WEND_FORWARD(Follow)
    WEND_FORWARD(Apply)
    WEND_FORWARD(EndUpdate)
    WEND_FORWARD(ReplaceSectorLinks)
    WEND_FORWARD(Bind)
    WEND_FORWARD(Suits)
#undef WEND_FORWARD
};

}  // namespace wend::detail
