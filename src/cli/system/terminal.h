#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

// What the program hears from the system and says to it, which is UTF-8 on every one.
namespace wend::cli {

/// The program's name and its arguments.
std::vector<std::string> ReadArguments(int argc, char** argv);

/// Makes the output the same bytes on every system. Call it before any is written.
void PrepareStreams();

bool IsTerminal(std::FILE* stream);

/// A failure stays on the stream.
void WriteTo(std::FILE* stream, std::string_view text);

/// One word that the system's shell reads back as it is: a POSIX shell, or cmd.exe. Refuses, in the name of
/// `place`, what cannot be such a word.
std::string ShellWord(const std::string& text, const char* place);

}  // namespace wend::cli
