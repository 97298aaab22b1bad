// The events of a world's last update.
#pragma once

#include <string_view>

#include "values.h"

namespace wend::c {

/// It keeps its own copy of their text, since the game may edit the database while it reads them.
class EventLog {
public:
    void BeginUpdate() {
        entries_.clear();
        text_.clear();
        ++update_;
    }
    /// The number of the update that the events are of.
    [[nodiscard]] std::uint64_t GetUpdate() const { return update_; }
    void Add(const WendEvent& event) {
        entries_.push_back({event, Keep(event.tag.name), Keep(event.tag.label)});
    }
    [[nodiscard]] std::size_t Size() const { return entries_.size(); }
    [[nodiscard]] WendEvent At(std::size_t index) const {
        WendEvent event = entries_[index].event;
        if (event.tag.name != nullptr) event.tag.name = &text_[entries_[index].name];
        if (event.tag.label != nullptr) event.tag.label = &text_[entries_[index].label];
        return event;
    }

private:
    struct Entry {
        WendEvent event;
        std::size_t name;  ///< Where it begins in `text_`.
        std::size_t label;
    };

    std::size_t Keep(const char* text) {
        const std::size_t start = text_.size();
        if (text != nullptr) text_.insert(text_.end(), text, text + std::string_view(text).size() + 1);
        return start;
    }

    detail::Vector<Entry> entries_;
    detail::Vector<char> text_;
    std::uint64_t update_ = 0;
};

}  // namespace wend::c
