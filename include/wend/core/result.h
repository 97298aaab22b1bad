#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "wend/core/assertions.h"
#include "wend/core/export.h"

namespace wend {

/// The kind of a failure. Error::message gives the particulars.
enum class ErrorCode : std::uint8_t {
    InvalidArgument,   ///< A value is NaN, negative, empty or out of range.
    InvalidOutline,    ///< An outline has under three corners or no area, or crosses itself.
    InvalidMesh,       ///< Triangles do not form a sound mesh.
    InvalidCost,       ///< A multiplier is zero, negative or NaN.
    StaleId,           ///< The id is null or from elsewhere, or what it named has been removed.
    SectorOverlap,     ///< The sector covers ground that a loaded one already covers.
    NotBound,          ///< The object needs a database. Call BindToDatabase() first.
    OutsideArea,       ///< The triangle or position lies outside the area that the call covers.
    WrongUserData,     ///< The user data is not of the type that the TraverseLogic declares.
    WrongState,        ///< The call makes no sense just now.
    NoWalkableGround,  ///< The input holds nothing to stand on.
    LimitExceeded,     ///< The input is beyond a documented limit.
    FileAccess,        ///< A file cannot be opened, read or written.
    BadFormat,         ///< A file is cut off, damaged or not what its name says.
    Unsupported,       ///< A file is sound, but needs a feature or a version that this build lacks.
    Cancelled,         ///< A progress callback asked to stop.
    MissingUserData,   ///< The TraverseLogic declares UserData, and none was given.
    HeadroomUnknown,   ///< The body is taller than the mesh has headroom stored for.
};

/// The code's name in snake case.
WEND_API const char* ToString(ErrorCode code);

/// Why a call failed.
struct Error {
    ErrorCode code = ErrorCode::InvalidArgument;  ///< For programs.
    std::string message{};                        ///< For people: one line that names the cause.
};

/// A value, or the reason why there is none. Test it first: reading the value of a failure is a bug,
/// which an assertion reports.
template <class T>
class [[nodiscard]] Result {
public:
    /// Success.
    Result(T value) : value_(std::move(value)) {}
    /// Failure.
    Result(Error error) : error_(std::move(error)) {}

    /// True on success.
    explicit operator bool() const { return value_.has_value(); }
    /// Why it failed. Meaningful only on failure.
    [[nodiscard]] const Error& GetError() const { return error_; }

    /// The value.
    T& operator*() & {
        CheckValue();
        return *value_;
    }
    /// The value.
    const T& operator*() const& {
        CheckValue();
        return *value_;
    }
    T operator*() && { return std::move(**this); }   ///< The value, moved out.
    T* operator->() { return &**this; }              ///< The value's members.
    const T* operator->() const { return &**this; }  ///< The value's members.

private:
    void CheckValue() const {
        WEND_ASSERT(value_.has_value(), ("the value of a failed Result was read: " + error_.message).c_str());
    }

    std::optional<T> value_;
    Error error_;
};

/// The outcome of a call that has no value to return. `return {};` is success.
class [[nodiscard]] Status {
public:
    /// Success.
    Status() = default;
    /// Failure.
    Status(Error error) : error_(std::move(error)), failed_(true) {}

    /// True on success.
    explicit operator bool() const { return !failed_; }
    /// Why it failed. Meaningful only on failure.
    [[nodiscard]] const Error& GetError() const { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

}  // namespace wend
