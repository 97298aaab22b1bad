#pragma once

#include <cstddef>
#include <memory>

#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"
#include "wend/core/detail/type_mark.h"
#include "wend/query/working_memory.h"

namespace wend::detail {

/// What a WorkingMemory holds: one object of each type that a query has asked for, made on first use.
struct Scratch {
public:
    template <class Part>
    Part& Get() {
        for (const Entry& entry : entries_) {
            if (entry.type == &typeMark<Part>) return *static_cast<Part*>(entry.part.get());
        }
        entries_.push_back({&typeMark<Part>, MakeShared<Part>(), [](const void* part) {
                                return sizeof(Part) + HeapBytes(*static_cast<const Part*>(part));
                            }});
        return *static_cast<Part*>(entries_.back().part.get());
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        std::size_t bytes = entries_.capacity() * sizeof(Entry);
        for (const Entry& entry : entries_) bytes += entry.countBytes(entry.part.get());
        return bytes;
    }

private:
    struct Entry {
        const TypeMark* type;
        std::shared_ptr<void> part;
        std::size_t (*countBytes)(const void* part);
    };
    Vector<Entry> entries_;
};

}  // namespace wend::detail
