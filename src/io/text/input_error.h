#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "core/utf8.h"
#include "wend/core/result.h"

// Parsers stop at the first fault by throwing InputError, which keeps their happy path readable. Every
// public function runs them inside Guarded(), so no exception reaches a user.
namespace wend::detail {

struct InputError : std::exception {
    explicit InputError(Error cause) : error(std::move(cause)) {}
    [[nodiscard]] const char* what() const noexcept override { return error.message.c_str(); }

    Error error;
};

/// Stops with the message "place: cause", which is UTF-8 whatever bytes they hold.
[[noreturn]] inline void Refuse(std::string_view place, const std::string& cause,
                                ErrorCode code = ErrorCode::BadFormat) {
    throw InputError({code, EscapeStrayBytes(place.empty() ? cause : std::string(place) + ": " + cause)});
}

/// Stops if there are more than `limit` of `what`.
inline void CheckLimit(std::string_view place, std::uint64_t count, std::size_t limit, const char* what) {
    if (count <= limit) return;
    Refuse(place, "more than the limit of " + std::to_string(limit) + " " + what, ErrorCode::LimitExceeded);
}

/// Stops if the call failed, with `place` in front of its message.
inline void Require(const Status& status, std::string_view place = {}) {
    if (!status) Refuse(place, status.GetError().message, status.GetError().code);
}

/// The value, or stops with `place` in front of the message.
template <class T>
T Require(Result<T> result, std::string_view place = {}) {
    if (!result) Refuse(place, result.GetError().message, result.GetError().code);
    return *std::move(result);
}

/// Runs `work`, and turns whatever it throws into a failed `Outcome` (a Result or a Status).
template <class Outcome, class Work>
Outcome Guarded(const std::string& place, const Work& work) {
    try {
        return work();
    } catch (const InputError& refusal) {
        return refusal.error;
    } catch (const std::bad_alloc&) {
        return Error{ErrorCode::LimitExceeded,
                     EscapeStrayBytes(place) + ": there is not enough memory for it"};
    } catch (const std::exception& fault) {
        return Error{ErrorCode::BadFormat, EscapeStrayBytes(place + ": " + fault.what())};
    }
}

}  // namespace wend::detail
