#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "core/memory/containers.h"
#include "wend/core/assertions.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/nav_tag.h"

namespace wend::detail {

/// The distinct tags of a mesh, each with a dense id and one address.
///
/// Sectors, surfaces and links hold their tags. One that nothing holds is freed in time, and its id and its
/// address then serve another tag. So whatever outlasts an update must hold the tag, pin it, or keep its
/// value.
class TagTable {
public:
    /// Keeps a tag of a table from being freed. It needs no write access, so any thread may make one, but it
    /// must not outlive the table.
    class Pin {
    public:
        Pin() = default;
        explicit Pin(const NavTag* tag) : tag_(tag) {
            if (tag != nullptr) EntryOf(*tag).pins.fetch_add(1, std::memory_order_relaxed);
        }
        Pin(Pin&& other) noexcept : tag_(std::exchange(other.tag_, nullptr)) {}
        Pin& operator=(Pin&& other) noexcept {
            const Pin old(std::move(*this));
            tag_ = std::exchange(other.tag_, nullptr);
            return *this;
        }
        ~Pin() {
            if (tag_ != nullptr) EntryOf(*tag_).pins.fetch_sub(1, std::memory_order_relaxed);
        }

        [[nodiscard]] const NavTag* Get() const { return tag_; }

    private:
        const NavTag* tag_ = nullptr;
    };

    /// Returns the table's own object for the tag, which must be given to Release() once for each call.
    const NavTag& Hold(const NavTag& tag);
    void Release(const NavTag& own);
    /// Frees the tags that nothing holds or pins, except for the last few, which may well come back.
    void FreeUnused();

    [[nodiscard]] const NavTag& operator[](std::uint32_t id) const { return entries_[id]; }
    /// For one of the table's own objects.
    static std::uint32_t IdOf(const NavTag& own) { return EntryOf(own).id; }
    /// For any tag that is in the table.
    [[nodiscard]] std::uint32_t Find(const NavTag& tag) const {
        WEND_ASSERT(ids_.contains(tag), "the tag is not in the table");
        return ids_.find(tag)->second;
    }
    /// All ids are below this.
    [[nodiscard]] std::size_t Size() const { return entries_.size(); }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    struct Entry : NavTag {
        std::uint32_t id = 0;
        std::uint32_t holds = 0;
        mutable std::atomic<std::uint32_t> pins = 0;
        LinkedList<std::uint32_t>::iterator amongUnused;
    };

    static const Entry& EntryOf(const NavTag& own) { return static_cast<const Entry&>(own); }

    Deque<Entry> entries_;
    HashMap<NavTag, std::uint32_t, NavTagHash> ids_;
    LinkedList<std::uint32_t> unused_;  ///< Those that have been so for longest come first.
    Vector<std::uint32_t> free_;
};

}  // namespace wend::detail
