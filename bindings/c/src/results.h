// How calls end: result codes, this thread's message, and the fence that keeps exceptions in.
#pragma once

#include <exception>
#include <initializer_list>
#include <string_view>

#include "wend/bot/planner.h"
#include "wend/core/result.h"
#include "wend/query/lookup_result.h"
#include "wend/query/path_result.h"
#include "wend/query/ray_result.h"
#include "wend/wend_c.h"

/// Returns the result of `call` from the function that it is in, unless that is WEND_OK.
#define WEND_TRY(call) \
    if (const WendResult tried = (call); tried != WEND_OK) return tried

namespace wend::c {

/// Makes the parts this thread's message, and returns `result`. It allocates nothing.
WendResult Fail(WendResult result, std::initializer_list<std::string_view> parts);
WendResult Fail(const Error& error);
/// WEND_ERROR_INVALID_ARGUMENT, for the pointer of this name.
WendResult FailOnNull(const char* name);
/// Makes the result's usual line this thread's message, unless it is WEND_OK.
WendResult Answer(WendResult result);

inline WendResult Report(const Status& status) {
    return status ? WEND_OK : Fail(status.GetError());
}

WendResult ToResult(PathResult result);
WendResult ToResult(RayResult result);
WendResult ToResult(LookupResult result);
WendResult ToResult(NavigationFailure failure);

/// Returns `call()`, or WEND_ERROR_SYSTEM if it throws.
template <class Call>
WendResult Fenced(const Call& call) noexcept {
#ifdef __cpp_exceptions
    try {
        return call();
    } catch (const std::exception& exception) {
        return Fail(WEND_ERROR_SYSTEM, {"an exception was thrown: ", exception.what()});
    } catch (...) {
        return Fail(WEND_ERROR_SYSTEM, {"an exception was thrown"});
    }
#else
    return call();
#endif
}

/// Returns what a callback of the game's does, or `otherwise` if it throws. It may run in a job or a
/// destructor, which no exception can leave.
template <class Value, class Call>
Value CallBack(Value otherwise, const Call& call) noexcept {
    Fenced([&] {
        otherwise = call();
        return WEND_OK;
    });
    return otherwise;
}

}  // namespace wend::c
