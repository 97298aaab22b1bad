#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "wend/core/vec.h"

namespace wend::cli {

/// Writes a result to standard output.
void Print(std::string_view text);
/// The same for news of a long run, which a pipe or a log should get at once.
void PrintNow(std::string_view text);
/// Refuses to call the run done if any result could not be written.
void FlushOutput();
/// Writes one line to standard error.
void Complain(std::string_view message);
void Warn(std::string_view message);

/// A number for people: at most three decimals.
std::string Rounded(double value);
/// "x,y,z" for people, in the form that --from takes.
std::string Rounded(Vec3f point);
/// "1 tag", "2 tags".
std::string Counted(std::size_t count, const std::string& noun);
std::string PadRight(std::string text, std::size_t width);

/// A bar on standard error, if that is a terminal. It leaves no trace.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ~ProgressBar() { Hide(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// `fraction` is from 0 to 1.
    void Show(double fraction);
    /// Clears the line for other text, until the next Show().
    void Hide();

private:
    std::string label_;
    bool onTerminal_;
    int shownPercent_ = -1;
};

}  // namespace wend::cli
