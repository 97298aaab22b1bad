#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

// The calls on files that differ from one system to the next. Paths are UTF-8, and no line end is translated.
namespace wend::detail {

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// These give null on failure, and set errno.
File OpenToRead(const std::string& path);
File OpenToWrite(const std::string& path);

/// Opens a file to write that does not exist yet, and that may be removed while it is open. On failure it
/// gives null, and sets `cause`.
File CreateNewFile(const std::string& path, std::error_code& cause);

/// Waits until what has been flushed would survive a power cut. On failure it sets errno.
bool ReachDisk(std::FILE* file);

/// Gives a file that is about to replace another the permissions of that one.
void InheritPermissions(const std::string& path, const std::string& replaced, std::error_code& cause);

/// Removes a file if it can.
void DiscardFile(const std::string& path);

}  // namespace wend::detail
