// The table that turns handles into objects. Any bits are safe to look up, on any thread and without a lock.
#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "results.h"
#include "wend/core/detail/memory.h"

namespace wend::c {

/// The top byte of a handle. Those from Sector on live in a database or a world, and share its other bits.
enum class Kind : std::uint8_t {
    NavData = 0xA1,
    Database,
    Policy,
    Query,
    World,
    Sector,
    Volume,
    Obstacle,
    Link,
    Bot
};

constexpr std::uint64_t WithKind(std::uint64_t bits, Kind kind) {
    return (bits << 8U >> 8U) | std::uint64_t{static_cast<std::uint8_t>(kind)} << 56U;
}

/// WEND_OK if the bits claim to be of this kind.
WendResult CheckKind(std::uint64_t bits, Kind kind);
/// WEND_ERROR_INVALID_HANDLE, for a handle that names nothing now.
WendResult FailOnStale(Kind kind);

enum class Need : std::uint8_t { Read, Write };

/// Lets in any number of readers, or one writer. It never waits, since whoever is inside may be the caller's
/// own thread, further up the stack.
class Gate {
public:
    [[nodiscard]] bool Enter(Need need) {
        std::int32_t seen = need == Need::Write ? 0 : users_.load(std::memory_order_relaxed);
        if (need == Need::Write)
            return users_.compare_exchange_strong(seen, kWriter, std::memory_order_acquire);
        while (seen != kWriter) {
            if (users_.compare_exchange_weak(seen, seen + 1, std::memory_order_acquire)) return true;
        }
        return false;
    }
    void Leave(Need need) { users_.fetch_sub(need == Need::Write ? kWriter : 1, std::memory_order_release); }

private:
    static constexpr std::int32_t kWriter = -1;
    std::atomic<std::int32_t> users_ = 0;
};

/// WEND_ERROR_BUSY.
WendResult FailOnBusy(Kind kind);

/// What a handle names. A derived class has a `kKind`.
class Object : public detail::HookAllocated {
public:
    Object() = default;
    virtual ~Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    std::uint64_t bits = 0;
    Gate gate;
};

/// Takes the object over, and gives it a handle.
WendResult Register(std::unique_ptr<Object> object, Kind kind, std::uint64_t& bits);
/// Ends a handle. Its object goes with its last pin.
WendResult Retire(std::uint64_t bits, Kind kind);
/// Keeps the object from going, until Unpin(). Null if the handle names none.
Object* Pin(std::uint64_t bits);
void Unpin(Object& object);
/// Gives the table's memory back if it has no object. No other thread may be inside the library.
void ShrinkHandleTable();

/// A pin on an object.
template <class Type>
class Ref {
public:
    Ref() = default;
    Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    Ref& operator=(Ref&& other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Ref() {
        if (object_ != nullptr) Unpin(*object_);
    }

    /// `kind` is Type's own, or that of something which lives in one.
    [[nodiscard]] WendResult Find(std::uint64_t bits, Kind kind = Type::kKind) {
        if (bits != WithKind(bits, kind)) return CheckKind(bits, kind);
        object_ = static_cast<Type*>(Pin(WithKind(bits, Type::kKind)));
        return object_ != nullptr ? WEND_OK : FailOnStale(kind);
    }
    Type& operator*() const { return *object_; }
    Type* operator->() const { return object_; }

private:
    Type* object_ = nullptr;
};

/// Returns `call()`, from inside the object's gate.
template <class Type, class Call>
WendResult Inside(Type& object, Need need, const Call& call) {
    if (!object.gate.Enter(need)) return FailOnBusy(Type::kKind);
    const WendResult result = Fenced(call);
    object.gate.Leave(need);
    return result;
}

/// Returns `call(object)`. The object lasts for the call, even if a callback or another thread destroys it.
template <class Type, class Call>
WendResult With(std::uint64_t bits, Need need, const Call& call, Kind kind = Type::kKind) {
    Ref<Type> object;
    WEND_TRY(object.Find(bits, kind));
    return Inside(*object, need, [&] { return call(*object); });
}

/// For functions that make an object: nulls the handle, and returns `make(handle->bits)`.
template <class Handle, class Make>
WendResult Create(Handle* handle, const Make& make) {
    if (handle == nullptr)
        return Fail(WEND_ERROR_INVALID_ARGUMENT, {"the pointer for the new handle is null"});
    *handle = {};
    return Fenced([&] { return make(handle->bits); });
}

}  // namespace wend::c
