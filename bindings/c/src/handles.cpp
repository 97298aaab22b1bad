#include "handles.h"

#include <array>
#include <bit>
#include <mutex>

namespace wend::c {
namespace {

// A handle is a kind in 8 bits, a slot in 24 and a serial number in 32. Serial numbers run through all slots
// together, so none needs to be remembered when the table shrinks.
constexpr std::uint32_t kSlotLimit = 1U << 24U;
constexpr std::uint64_t kIsOpen = std::uint64_t{1} << 31U;
constexpr std::uint64_t kPins = kIsOpen - 1;

struct Slot {
    /// The serial number, kIsOpen while the handle is, and the number of pins. An open handle is one of them.
    std::atomic<std::uint64_t> state = 0;
    Object* object = nullptr;
    std::uint32_t nextFree = 0;  ///< Plus one.
};

/// Each chunk is twice the one before, and none ever moves. The first is all that most games need.
constexpr std::uint32_t kFirstChunkSize = 1024;
constexpr std::size_t kChunkCount = std::bit_width(kSlotLimit / kFirstChunkSize);
constinit std::array<Slot, kFirstChunkSize> firstChunk;
constinit std::array<std::atomic<Slot*>, kChunkCount> chunks{firstChunk.data()};

std::mutex tableMutex;  // Guards the four below.
std::uint32_t slotCount = 0;
std::uint32_t firstFree = 0;  ///< Plus one.
std::uint32_t objectCount = 0;
std::uint32_t lastSerial = 0;

std::uint32_t IndexOf(std::uint64_t bits) {
    return static_cast<std::uint32_t>(bits >> 32U) % kSlotLimit;
}

std::uint32_t ChunkOf(std::uint32_t index) {
    return static_cast<std::uint32_t>(std::bit_width(index / kFirstChunkSize + 1)) - 1;
}

Slot* FindSlot(std::uint32_t index) {
    const std::uint32_t chunk = ChunkOf(index);
    Slot* slots = chunks[chunk].load(std::memory_order_acquire);
    return slots != nullptr ? slots + (index - kFirstChunkSize * ((1U << chunk) - 1)) : nullptr;
}

std::uint32_t TakeSlot() {
    if (firstFree != 0) return std::exchange(firstFree, FindSlot(firstFree - 1)->nextFree) - 1;
    if (FindSlot(slotCount) == nullptr) {
        const std::uint32_t chunk = ChunkOf(slotCount);
        Slot* slots = detail::HookAllocator<Slot>().allocate(kFirstChunkSize << chunk);
        std::uninitialized_value_construct_n(slots, kFirstChunkSize << chunk);
        chunks[chunk].store(slots, std::memory_order_release);
    }
    return slotCount++;
}

const char* NameOf(Kind kind) {
    switch (kind) {
        case Kind::NavData: return "WendNavData";
        case Kind::Database: return "WendDatabase";
        case Kind::Policy: return "WendPolicy";
        case Kind::Query: return "WendQuery";
        case Kind::World: return "WendWorld";
        case Kind::Sector: return "WendSector";
        case Kind::Volume: return "WendVolume";
        case Kind::Obstacle: return "WendObstacle";
        case Kind::Link: return "WendLink";
        case Kind::Bot: return "WendBot";
    }
    return nullptr;
}

}  // namespace

WendResult CheckKind(std::uint64_t bits, Kind kind) {
    const auto claimed = static_cast<Kind>(bits >> 56U);
    if (claimed == kind) return WEND_OK;
    if (bits == 0) return Fail(WEND_ERROR_INVALID_HANDLE, {"the ", NameOf(kind), " is null"});
    if (const char* other = NameOf(claimed))
        return Fail(WEND_ERROR_INVALID_HANDLE, {"a ", other, " was given for a ", NameOf(kind)});
    return Fail(WEND_ERROR_INVALID_HANDLE, {"the ", NameOf(kind), " is none that Wend gave out"});
}

WendResult FailOnStale(Kind kind) {
    return Fail(
        WEND_ERROR_INVALID_HANDLE,
        {"the ", NameOf(kind), " is stale: ",
         kind < Kind::Sector ? "it has been destroyed" : "it has been removed, or its owner destroyed"});
}

WendResult FailOnBusy(Kind kind) {
    return Fail(WEND_ERROR_BUSY,
                {"the ", NameOf(kind), " is in use, by another thread or by the call that is calling back"});
}

WendResult Register(std::unique_ptr<Object> object, Kind kind, std::uint64_t& bits) {
    const std::scoped_lock lock(tableMutex);
    if (objectCount == kSlotLimit)
        return Fail(WEND_ERROR_LIMIT_EXCEEDED, {"16,777,216 objects exist already; destroy some"});
    const std::uint32_t index = TakeSlot();
    // The step is odd, so every number comes up before any repeats, and neighbours are far apart.
    lastSerial += 0x9E3779B1U;
    ++objectCount;
    bits = object->bits = WithKind(std::uint64_t{index} << 32U | lastSerial, kind);
    Slot& slot = *FindSlot(index);
    slot.object = object.release();
    slot.state.store(std::uint64_t{lastSerial} << 32U | kIsOpen | 1U, std::memory_order_release);
    return WEND_OK;
}

Object* Pin(std::uint64_t bits) {
    Slot* slot = FindSlot(IndexOf(bits));
    if (slot == nullptr) return nullptr;
    std::uint64_t state = slot->state.load(std::memory_order_relaxed);
    do {
        if ((state & ~kPins) != (bits << 32U | kIsOpen)) return nullptr;
    } while (!slot->state.compare_exchange_weak(state, state + 1, std::memory_order_acquire));
    if (slot->object->bits == bits) return slot->object;
    Unpin(*slot->object);  // It is of another kind.
    return nullptr;
}

void Unpin(Object& object) {
    const std::uint32_t index = IndexOf(object.bits);
    Slot& slot = *FindSlot(index);
    if ((slot.state.fetch_sub(1, std::memory_order_acq_rel) & kPins) != 1) return;
    delete &object;  // Not under the lock: it may unpin others, and call the game.
    const std::scoped_lock lock(tableMutex);
    slot.nextFree = std::exchange(firstFree, index + 1);
    --objectCount;
}

WendResult Retire(std::uint64_t bits, Kind kind) {
    WEND_TRY(CheckKind(bits, kind));
    Object* object = Pin(bits);
    if (object == nullptr) return FailOnStale(kind);
    // Of two threads that get this far, one closes the handle and takes its pin away.
    std::atomic<std::uint64_t>& state = FindSlot(IndexOf(bits))->state;
    const bool wasOpen = (state.fetch_and(~kIsOpen, std::memory_order_relaxed) & kIsOpen) != 0;
    if (wasOpen) state.fetch_sub(1, std::memory_order_relaxed);
    Unpin(*object);
    return wasOpen ? WEND_OK : FailOnStale(kind);
}

void ShrinkHandleTable() {
    const std::scoped_lock lock(tableMutex);
    if (objectCount != 0) return;
    slotCount = firstFree = 0;
    for (std::size_t chunk = 1; chunk < kChunkCount; ++chunk) {
        if (Slot* slots = chunks[chunk].exchange(nullptr))
            detail::HookAllocator<Slot>().deallocate(slots, kFirstChunkSize << chunk);
    }
}

}  // namespace wend::c
