#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Small pieces of text handling that all readers, writers and commands share.
namespace wend::detail {

std::string_view Trim(std::string_view text);
/// Changes ASCII letters only, whatever the locale.
std::string ToLower(std::string_view text);
/// The extension of a path in lower case, with its dot.
std::string ExtensionOf(const std::string& path);
/// Turns each `%XX` into its byte.
std::string DecodePercents(std::string_view text);
/// Where a file lies that `owner` names, as a path relative to its own folder and with either slash.
std::string PathBeside(const std::string& owner, std::string relative);

/// The number of the line, from 1, that holds the byte at `offset`. Lines may end in any way.
std::size_t LineAt(std::string_view text, std::size_t offset);

/// Any bytes as UTF-8 that cannot start a line of its own: control characters become spaces, and stray
/// bytes are spelt out.
std::string OnOneLine(std::string_view text);
/// Text from the input as a message shows it: in quotes, on one line, and cut short if it is long.
std::string Quoted(std::string_view text);
/// "; did you mean 'x'?" for the names that are close to `wrong`, or else a list of the first few names.
std::string SuggestNames(std::string_view wrong, std::span<const std::string> names);

/// The finite number that all of `word` spells, with a decimal point.
std::optional<double> ParseNumber(std::string_view word);
/// The whole number that all of `word` spells.
std::optional<std::int64_t> ParseInteger(std::string_view word, int base = 10);

}  // namespace wend::detail
