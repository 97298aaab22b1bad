#pragma once

#include <gtest/gtest.h>

#include <string>

#include "support/scratch_folder.h"

namespace wend::test {

/// What one run of the `wend` program did.
struct ProgramRun {
    int status = -1;
    std::string out;
    std::string err;
};

/// Runs the real program in a folder of its own.
class ProgramTest : public ::testing::Test {
protected:
    /// `arguments` are as a shell takes them, and `before` is a command for the same shell to run first.
    ProgramRun Wend(const std::string& arguments, const std::string& before = "true");
    /// Expects status 2, no result, and one line that holds `words`.
    void ExpectRefusal(const std::string& arguments, const std::string& words);

    ScratchFolder folder_;
};

}  // namespace wend::test
