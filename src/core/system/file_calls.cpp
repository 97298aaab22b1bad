#include "core/system/file_calls.h"

#include <cerrno>
#include <cstdint>

#include "core/system/paths.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>

#include "core/system/windows_api.h"
#else
#include <unistd.h>
#endif

namespace wend::detail {

#ifdef _WIN32

File OpenToRead(const std::string& path) {
    return File(_wfsopen(ToWide(path).c_str(), L"rb", _SH_DENYNO));
}

File OpenToWrite(const std::string& path) {
    return File(_wfsopen(ToWide(path).c_str(), L"wb", _SH_DENYNO));
}

// The C library would keep the file from being removed, and MinGW's lacks the mode "x".
File CreateNewFile(const std::string& path, std::error_code& cause) {
    const HANDLE handle =
        CreateFileW(ToWide(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                    CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        cause.assign(static_cast<int>(GetLastError()), std::system_category());
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_WRONLY | _O_BINARY);
    if (File file{descriptor >= 0 ? _fdopen(descriptor, "wb") : nullptr}) return file;
    cause = std::make_error_code(std::errc::too_many_files_open);
    static_cast<void>(descriptor >= 0 ? _close(descriptor) : CloseHandle(handle));
    DiscardFile(path);
    return nullptr;
}

bool ReachDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

// Access comes from the folder. The one flag of a file's own, read-only, would only keep it from being
// discarded.
void InheritPermissions(const std::string& /*path*/, const std::string& /*replaced*/,
                        std::error_code& /*cause*/) {}

#else

File OpenToRead(const std::string& path) {
    return File(std::fopen(path.c_str(), "rb"));
}

File OpenToWrite(const std::string& path) {
    return File(std::fopen(path.c_str(), "wb"));
}

File CreateNewFile(const std::string& path, std::error_code& cause) {
    File file(std::fopen(path.c_str(), "wbx"));
    if (!file) cause.assign(errno, std::generic_category());
    return file;
}

bool ReachDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

void InheritPermissions(const std::string& path, const std::string& replaced, std::error_code& cause) {
    std::error_code absent;
    const std::filesystem::file_status old = std::filesystem::status(ToPath(replaced), absent);
    if (!absent) std::filesystem::permissions(ToPath(path), old.permissions(), cause);
}

#endif

void DiscardFile(const std::string& path) {
    std::error_code ignored;
    std::filesystem::remove(ToPath(path), ignored);
}

}  // namespace wend::detail
