#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/policy.h"
#include "scene/scene_world.h"

namespace wend::cli {

/// `--profile` with `--key` and `--threat`, and `--cost`, `--forbid`, `--no-enter`, `--uphill` and
/// `--downhill`.
class RuleOptions {
public:
    void Declare(Options& options);
    /// The plainest policy that can express the rules. Refuses a tag that the world lacks. Threats are
    /// added to the world, which must outlive the policy.
    [[nodiscard]] std::unique_ptr<Policy> MakePolicy(detail::SceneWorld& world) const;
    [[nodiscard]] bool HasSlopeFlag() const { return slopes_.uphill || slopes_.downhill; }

private:
    std::optional<std::string> profile_;
    std::vector<std::string> keys_;
    std::vector<std::string> threats_;
    std::vector<std::string> costs_;
    std::vector<std::string> forbidden_;
    std::vector<std::string> noEnter_;
    detail::GivenSlopeCosts slopes_;
};

}  // namespace wend::cli
