#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "wend/logic/detail/logic_table.h"
#include "wend/query/working_memory.h"

namespace wend::detail {

/// What a WorkingMemory holds: one object of each type that a query has asked for, made on first use.
struct Scratch {
public:
    template <class Part>
    Part& Get() {
        for (const Entry& entry : entries_) {
            if (entry.type == &kTypeMark<Part>) return *static_cast<Part*>(entry.part.get());
        }
        entries_.push_back({&kTypeMark<Part>, std::make_shared<Part>()});
        return *static_cast<Part*>(entries_.back().part.get());
    }

private:
    struct Entry {
        const void* type;
        std::shared_ptr<void> part;
    };
    std::vector<Entry> entries_;
};

}  // namespace wend::detail
