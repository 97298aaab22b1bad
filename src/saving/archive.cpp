#include "saving/archive.h"

namespace wend::detail {

void Archive::Number(const char* what, float& value, float least, float most) {
    Word(value);
    Demand(value >= least && value <= most, what);
}

void Archive::Number(const char* what, double& value, double least, double most) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    auto low = static_cast<std::uint32_t>(bits);
    auto high = static_cast<std::uint32_t>(bits >> 32U);
    Word(low);
    Word(high);
    value = std::bit_cast<double>(std::uint64_t{high} << 32U | low);
    Demand(value >= least && value <= most, what);
}

void Archive::Coordinates(const char* what, Vec2f& value, float most) {
    for (float* part : {&value.x, &value.z}) Number(what, *part, -most, most);
}

void Archive::Coordinates(const char* what, Vec3f& value, float most) {
    for (float* part : {&value.x, &value.y, &value.z}) Number(what, *part, -most, most);
}

void Archive::Text(std::string& text) {
    if (out_ != nullptr) {
        out_->WriteText(text);
    } else {
        text = in_->ReadText();
    }
}

void Archive::Flags(const char* what, std::initializer_list<bool*> flags) {
    std::uint32_t word = 0;
    std::uint32_t bit = 0;
    for (const bool* flag : flags) word |= (*flag ? 1U : 0U) << bit++;
    Word(word);
    for (bool* flag : flags) {
        *flag = (word & 1U) != 0;
        word >>= 1U;
    }
    Demand(word == 0, what);
}

bool Archive::Demand(bool holds, const char* what) {
    if (!holds) Fail({ErrorCode::BadFormat, std::string(what) + " is out of range"});
    return holds;
}

std::size_t Archive::Count(const char* what, std::size_t count, std::uint32_t most) {
    auto word = static_cast<std::uint32_t>(std::min<std::size_t>(count, UINT32_MAX));
    Word(word);
    if (word > most)
        Fail({ErrorCode::LimitExceeded, "a saved bot holds at most " + std::to_string(most) + " " + what});
    return word;
}

void Archive::Fail(Error error) {
    if (!HasStopped()) fault_ = std::move(error);
    if (in_ != nullptr) in_->Fail();
}

}  // namespace wend::detail
