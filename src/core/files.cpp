#include "core/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/maths/ordering.h"
#include "core/system/file_calls.h"
#include "core/system/paths.h"
#include "core/utf8.h"

namespace wend::detail {
namespace {

namespace fs = std::filesystem;

std::error_code LastError() {
    return {errno, std::generic_category()};
}

Error AccessError(const std::string& path, const char* verb, std::error_code cause) {
#ifdef _WIN32
    // Elsewhere any bytes make a name.
    if (!IsUtf8(path))
        return {ErrorCode::FileAccess,
                EscapeStrayBytes(path) + ": cannot " + verb + ": the path is not UTF-8"};
#endif
    return {ErrorCode::FileAccess, path + ": cannot " + verb + ": " + DescribeCause(cause)};
}

bool WriteAll(std::FILE* file, BlockSource next) {
    while (const std::optional<std::string_view> bytes = next()) {
        if (bytes->empty()) return std::fflush(file) == 0;
        if (std::fwrite(bytes->data(), 1, bytes->size(), file) != bytes->size()) return false;
    }
    errno = ECANCELED;
    return false;
}

PartialFiles* listedPartials = nullptr;  // NOLINT(*-avoid-non-const-global-variables): the hook.

/// Runs `change`, which makes or ends a partial file, and keeps the list true.
void ChangePartial(FunctionRef<void(std::vector<std::string>& paths)> change) {
    PartialFiles unread;
    PartialFiles& list = listedPartials != nullptr ? *listedPartials : unread;
    const std::scoped_lock lock(list.lock);
    change(list.paths);
}

/// Creates a file beside `target` under a name that no other writer holds.
File CreateBeside(const std::string& target, std::string& name, std::error_code& cause) {
    constexpr int kAttempts = 1000;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
        name = target + ".part" + std::to_string(attempt);
        File file = CreateNewFile(name, cause);
        if (file || cause != std::errc::file_exists) return file;
    }
    return nullptr;
}

template <class Bytes>
Result<Bytes> ReadWhole(const std::string& path, std::uint64_t maxBytes) {
    const File file = OpenToRead(path);
    if (!file) return AccessError(path, "read", LastError());
    // It is read in blocks anyway, and the C library's buffer would not come from the game's allocator.
    static_cast<void>(std::setvbuf(file.get(), nullptr, _IONBF, 0));
    const Error tooLarge{ErrorCode::LimitExceeded, path + ": the file is larger than the limit of " +
                                                       std::to_string(maxBytes) + " bytes"};

    Bytes bytes;
    std::error_code unknownSize;
    const std::uintmax_t size = fs::file_size(ToPath(path), unknownSize);
    if (!unknownSize) {
        if (size > maxBytes) return tooLarge;
        bytes.reserve(static_cast<std::size_t>(size));
    }
    Vector<char> block(std::size_t{1} << 16);
    while (std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) return AccessError(path, "read", LastError());
        if (bytes.size() + count > maxBytes) return tooLarge;
        bytes.insert(bytes.end(), block.data(), block.data() + count);
    }
    return bytes;
}

}  // namespace

Result<std::string> ReadFile(const std::string& path, std::uint64_t maxBytes) {
    return ReadWhole<std::string>(path, maxBytes);
}

Result<Vector<char>> ReadFileBytes(const std::string& path) {
    return ReadWhole<Vector<char>>(path, kMaxFileBytes);
}

Result<std::vector<std::string>> ListFiles(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code cause;
    for (fs::directory_iterator entry(ToPath(folder), cause), end; !cause && entry != end;
         entry.increment(cause)) {
        std::error_code unknown;
        if (!entry->is_directory(unknown)) names.push_back(FromPath(entry->path().filename()));
    }
    if (cause) return AccessError(folder, "read", cause);
    Sort(names);
    return names;
}

Status WriteFileWhole(const std::string& path, std::string_view bytes) {
    return WriteFileInBlocks(path, [&] { return std::optional(std::exchange(bytes, {})); });
}

Status WriteFileInBlocks(const std::string& path, BlockSource next) {
    std::error_code cause;
    const fs::file_status old = fs::status(ToPath(path), cause);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        // A pipe or a device must be written to, never replaced.
        const File stream = OpenToWrite(path);
        if (!stream || !WriteAll(stream.get(), next)) return AccessError(path, "write", LastError());
        return {};
    }

    // Follow a symbolic link, so that it stays one.
    const fs::path resolved = fs::canonical(ToPath(path), cause);
    const std::string target = cause ? path : FromPath(resolved);
    std::string partial;
    File file;
    ChangePartial([&](std::vector<std::string>& paths) {
        file = CreateBeside(target, partial, cause);
        if (file) paths.push_back(partial);
    });
    if (!file) return AccessError(path, "write", cause);
    const bool written = WriteAll(file.get(), next) && ReachDisk(file.get());
    cause = LastError();
    file.reset();
    if (written) InheritPermissions(partial, target, cause);
    ChangePartial([&](std::vector<std::string>& paths) {
        if (written) fs::rename(ToPath(partial), ToPath(target), cause);
        if (!written || cause) DiscardFile(partial);
        std::erase(paths, partial);
    });
    if (!written || cause) return AccessError(path, "write", cause);
    return {};
}

void ListPartialFilesIn(PartialFiles& list) {
    listedPartials = &list;
}

}  // namespace wend::detail
