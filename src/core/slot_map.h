#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"
#include "wend/core/id.h"

namespace wend::detail {

/// Objects named by generational ids. Pointers into it last until the next Insert().
template <class IdType, class T>
class SlotMap {
public:
    /// Its ids bear the mark `owner`.
    explicit SlotMap(std::uint32_t owner = 0) : owner_(owner) {}

    IdType Insert(T value) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        Slot& slot = slots_[index];
        slot.value.emplace(std::move(value));
        ++size_;
        if (++slot.generation == 0) slot.generation = 1;
        return {index, slot.generation, owner_};
    }

    /// For a map that holds the objects of another under the same ids, and never has Insert() called.
    IdType InsertAs(IdType id, T value) {
        if (id.index >= slots_.size()) slots_.resize(id.index + 1);
        slots_[id.index] = {std::move(value), id.generation};
        free_.clear();
        ++size_;
        return {id.index, id.generation, owner_};
    }

    /// False if the id is stale.
    bool Erase(IdType id) {
        if (Find(id) == nullptr) return false;
        slots_[id.index].value.reset();
        free_.push_back(id.index);
        --size_;
        return true;
    }

    /// Null if the id is stale.
    [[nodiscard]] const T* Find(IdType id) const {
        if (id.index >= slots_.size() || IsForeign(id, owner_)) return nullptr;
        const Slot& slot = slots_[id.index];
        return slot.generation == id.generation && slot.value ? &*slot.value : nullptr;
    }
    T* Find(IdType id) { return const_cast<T*>(std::as_const(*this).Find(id)); }

    /// Calls `visit(id, object)` for each object, in slot order.
    template <class Visit>
    void ForEach(const Visit& visit) const {
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            const Slot& slot = slots_[index];
            if (slot.value) visit(IdType{index, slot.generation, owner_}, *slot.value);
        }
    }

    [[nodiscard]] std::uint32_t Owner() const { return owner_; }
    [[nodiscard]] std::size_t Size() const { return size_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(slots_, free_); }

private:
    struct Slot {
        std::optional<T> value;
        std::uint32_t generation = 0;

        [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(value); }
    };
    std::uint32_t owner_;
    std::size_t size_ = 0;
    Vector<Slot> slots_;
    Vector<std::uint32_t> free_;
};

}  // namespace wend::detail
