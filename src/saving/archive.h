#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>

#include "core/little_endian.h"
#include "wend/core/detail/memory.h"
#include "wend/core/result.h"
#include "wend/core/vec.h"

namespace wend::detail {

/// Writes values or reads them, and holds them to their rules either way. So one description serves both, and
/// what it has written it can read. Each `what` names the value in the message of a fault.
class Archive {
public:
    explicit Archive(WordWriter& out) : out_(&out) {}
    explicit Archive(WordReader& in) : in_(&in) {}

    /// The first rule that was broken. Reading gives only zeros from then on.
    [[nodiscard]] const std::optional<Error>& Fault() const { return fault_; }

    template <class T>
    void Word(T& value) {
        if (out_ != nullptr) {
            out_->Write(value);
        } else {
            value = in_->Read<T>();
        }
    }
    void Number(const char* what, float& value, float least, float most);
    void Number(const char* what, double& value, double least, double most);
    void Coordinates(const char* what, Vec2f& value, float most);
    void Coordinates(const char* what, Vec3f& value, float most);
    void Text(std::string& text);
    /// One word, with the first flag in its lowest bit.
    void Flags(const char* what, std::initializer_list<bool*> flags);

    /// Stores the value's place among `choices`, which keeps the format apart from the enum's own numbers.
    template <class Enum>
    void Choice(const char* what, Enum& value, std::initializer_list<Enum> choices) {
        auto index = static_cast<std::uint32_t>(std::ranges::find(choices, value) - choices.begin());
        Word(index);
        if (Demand(index < choices.size(), what)) value = choices.begin()[index];
    }
    template <class T, class Transfer>
    void Optional(const char* what, std::optional<T>& value, const Transfer& transfer) {
        bool isThere = value.has_value();
        Flags(what, {&isThere});
        if (isThere) transfer(*this, value ? *value : value.emplace());
    }
    /// A list that is read grows with the items that are really there, whatever its count says.
    template <class T, class Transfer>
    void List(const char* what, Vector<T>& items, std::uint32_t most, const Transfer& transfer) {
        const std::size_t count = Count(what, items.size(), most);
        for (std::size_t index = 0; index < count && !HasStopped(); ++index)
            transfer(*this, index < items.size() ? items[index] : items.emplace_back());
    }

    /// Returns `holds`, and notes a fault if that is false.
    bool Demand(bool holds, const char* what);

private:
    std::size_t Count(const char* what, std::size_t count, std::uint32_t most);
    void Fail(Error error);
    [[nodiscard]] bool HasStopped() const { return fault_ || (in_ != nullptr && in_->HasFailed()); }

    WordWriter* out_ = nullptr;
    WordReader* in_ = nullptr;
    std::optional<Error> fault_;
};

}  // namespace wend::detail
