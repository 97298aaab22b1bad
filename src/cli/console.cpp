#include "cli/console.h"

#include <algorithm>
#include <cstdio>

#include "cli/system/terminal.h"
#include "core/format_number.h"
#include "io/text/input_error.h"
#include "io/text/text.h"

namespace wend::cli {
namespace {

constexpr int kBarWidth = 40;

}  // namespace

void Print(std::string_view text) {
    WriteTo(stdout, text);
}

void PrintNow(std::string_view text) {
    Print(text);
    static_cast<void>(std::fflush(stdout));
}

void FlushOutput() {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
    detail::Refuse({}, "cannot write to standard output", ErrorCode::FileAccess);
}

void Complain(std::string_view message) {
    WriteTo(stderr, "wend: " + detail::OnOneLine(message) + "\n");
}

void Warn(std::string_view message) {
    Complain("warning: " + std::string(message));
}

std::string Rounded(double value) {
    return detail::FormatNumber(value, 3);
}

std::string Rounded(Vec3f point) {
    return Rounded(point.x) + "," + Rounded(point.y) + "," + Rounded(point.z);
}

std::string Counted(std::size_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string PadRight(std::string text, std::size_t width) {
    text.resize(std::max(text.size() + 1, width), ' ');
    return text;
}

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)), onTerminal_(IsTerminal(stderr)) {}

void ProgressBar::Show(double fraction) {
    const int percent = static_cast<int>(100 * std::clamp(fraction, 0.0, 1.0));
    if (!onTerminal_ || percent == shownPercent_) return;
    shownPercent_ = percent;
    std::string bar(percent * kBarWidth / 100, '#');
    bar.resize(kBarWidth, '.');
    WriteTo(stderr, "\r" + label_ + " [" + bar + "] " + std::to_string(percent) + "%");
}

void ProgressBar::Hide() {
    if (shownPercent_ < 0) return;
    shownPercent_ = -1;
    WriteTo(stderr, "\r" + std::string(label_.size() + kBarWidth + 8, ' ') + "\r");
}

}  // namespace wend::cli
