#include "cli/program.h"

#include <sys/wait.h>

#include <cstdlib>

namespace wend::test {

ProgramRun ProgramTest::Wend(const std::string& arguments, const std::string& before) {
    const std::string command =
        "cd '" + folder_.PathOf("") + "' && " + before + " && '" WEND_PROGRAM "' >.out 2>.err " + arguments;
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): as users run it.
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, ReadBytes(folder_.PathOf(".out")),
            ReadBytes(folder_.PathOf(".err"))};
}

void ProgramTest::ExpectRefusal(const std::string& arguments, const std::string& words) {
    const ProgramRun run = Wend(arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_EQ(run.out, "") << arguments;
    EXPECT_NE(run.err.find(words), std::string::npos) << arguments << "\n" << run.err;
    EXPECT_EQ(run.err.find('\n'), run.err.size() - 1) << run.err;
}

}  // namespace wend::test
