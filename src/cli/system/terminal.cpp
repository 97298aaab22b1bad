#include "cli/system/terminal.h"

#include "io/text/input_error.h"
#include "io/text/text.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

#include "core/system/windows_api.h"

// This one needs <windows.h> before it.
#include <shellapi.h>
#else
#include <unistd.h>
#endif

namespace wend::cli {
namespace {

#ifdef _WIN32

constexpr const char* kPlainMarks = "_-+./:\\";
// cmd.exe expands %NAME% even in quotes, and a batch file and a prompt disagree on how to stop it.
constexpr const char* kUnquotable = "%\"";

std::string InShellQuotes(const std::string& text) {
    // Backslashes stand for themselves, except before a quote.
    const std::size_t trailing = text.size() - (text.find_last_not_of('\\') + 1);
    return '"' + text + std::string(trailing, '\\') + '"';
}

HANDLE HandleOf(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

#else

constexpr const char* kPlainMarks = "_-+.,/:";
constexpr const char* kUnquotable = "";

std::string InShellQuotes(const std::string& text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + "'";
}

#endif

}  // namespace

#ifdef _WIN32

// Those of main() are in a code page, which lacks most letters.
std::vector<std::string> ReadArguments(int argc, char** /*argv*/) {
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &argc);
    if (words == nullptr) throw std::bad_alloc();
    std::vector<std::string> arguments;
    for (int index = 0; index < argc; ++index) arguments.push_back(detail::FromWide(words[index]));
    LocalFree(words);
    return arguments;
}

void PrepareStreams() {
    for (std::FILE* stream : {stdout, stderr}) static_cast<void>(_setmode(_fileno(stream), _O_BINARY));
}

bool IsTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(HandleOf(stream), &mode) != 0;
}

#else

std::vector<std::string> ReadArguments(int argc, char** argv) {
    return {argv, argv + argc};
}

void PrepareStreams() {}

bool IsTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) == 1;
}

#endif

void WriteTo(std::FILE* stream, std::string_view text) {
#ifdef _WIN32
    // A console would read bytes in its code page, and changing that would outlast the program.
    if (IsTerminal(stream)) {
        const std::wstring wide = detail::ToWide(text);
        DWORD written = 0;
        WriteConsoleW(HandleOf(stream), wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
        return;
    }
#endif
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

std::string ShellWord(const std::string& text, const char* place) {
    if (text.find_first_of("\r\n") != std::string::npos)
        detail::Refuse(place,
                       "a job is one line, so it cannot hold the line break in " + detail::Quoted(text));
    if (const std::size_t at = text.find_first_of(kUnquotable); at != std::string::npos)
        detail::Refuse(place,
                       "the shell cannot be given the " + text.substr(at, 1) + " in " + detail::Quoted(text));
    const std::string plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + std::string(kPlainMarks);
    return !text.empty() && text.find_first_not_of(plain) == std::string::npos ? text : InShellQuotes(text);
}

}  // namespace wend::cli
