#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"
#include "wend/core/result.h"

namespace wend::detail {

/// The largest file that any reader takes.
inline constexpr std::uint64_t kMaxFileBytes = std::uint64_t{1} << 30;

/// Reads a whole file. Errors begin with the path.
Result<std::string> ReadFile(const std::string& path, std::uint64_t maxBytes = kMaxFileBytes);
/// The same, into memory from the game's Allocator.
Result<Vector<char>> ReadFileBytes(const std::string& path);

/// The sorted names of all in a folder that is not a folder itself. Errors begin with the path.
Result<std::vector<std::string>> ListFiles(const std::string& folder);

/// Writes a file beside `path` and renames it into place, so that an older file stays whole whatever
/// goes wrong. Errors begin with the path.
Status WriteFileWhole(const std::string& path, std::string_view bytes);

/// Gives the next bytes of a file: none at its end, and no value to abandon it.
using BlockSource = FunctionRef<std::optional<std::string_view>()>;
/// WriteFileWhole() for a file that is made as it is written.
Status WriteFileInBlocks(const std::string& path, BlockSource next);

/// The files that are being written beside their targets. While `lock` is held, no other is begun.
struct PartialFiles {
    std::mutex lock;
    std::vector<std::string> paths;
};
/// A hook for a program that removes them when it is interrupted. Call it before any write, with a list that
/// is never destroyed. Without it, nothing is recorded.
void ListPartialFilesIn(PartialFiles& list);

}  // namespace wend::detail
