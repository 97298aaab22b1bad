#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/passages/crowd_run.h"

namespace wend::test::passages {

/// The part of the ground that a picture shows.
struct Closeup {
    std::size_t bot = 0;  ///< The picture is centred on this bot, and leaves out other storeys.
    float metres = 12;    ///< Its width.
};

/// Pictures of a crowd at several times, side by side in SVG, with +X to the right and +Z down the page.
class ContactSheet {
public:
    explicit ContactSheet(std::optional<Closeup> closeup) : closeup_(closeup) {}

    void AddPicture(const CrowdRun& run);
    void Save(const std::string& path, const std::string& title) const;

private:
    std::optional<Closeup> closeup_;
    std::vector<std::string> pictures_;
};

}  // namespace wend::test::passages
