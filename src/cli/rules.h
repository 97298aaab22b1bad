#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/policy.h"

namespace wend::cli {

/// `--cost`, `--forbid` and `--no-enter`.
class RuleOptions {
public:
    void Declare(Options& options);
    /// The plainest policy that can express the rules. Refuses a tag that the database lacks.
    [[nodiscard]] std::unique_ptr<Policy> MakePolicy(const Database& database) const;

private:
    std::vector<std::string> costs_;
    std::vector<std::string> forbidden_;
    std::vector<std::string> noEnter_;
};

}  // namespace wend::cli
