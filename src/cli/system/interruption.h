#pragma once

namespace wend::cli {

/// Makes Ctrl-C, SIGTERM and their like remove the files that are half written, before they end the program
/// as usual. Call it before any thread is started.
void CleanUpWhenInterrupted();

}  // namespace wend::cli
