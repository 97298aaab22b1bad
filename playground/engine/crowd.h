#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "places.h"
#include "wend/bot/navigator.h"
#include "wend/world/world.h"

namespace wend::playground {

/// Bots that share the page's policy and body. Each has a place of its own near the goal.
class Crowd {
public:
    struct Member {
        Navigator navigator;
        std::string name;
        Vec3f place;
    };

    static constexpr std::size_t kMostMembers = 1000;

    explicit Crowd(World& world) : world_(&world) {}

    /// Adds up to `count` bots round `start`, and says how many there was room for.
    Result<std::size_t> Release(const Walker& walker, Vec3f start, Vec3f goal, std::size_t count);
    void Remove();
    /// Gives every bot this policy and body.
    Status Become(const Walker& walker);
    /// Shares out the places round a new goal.
    void ChoosePlaces(const Walker& walker, Vec3f goal);
    /// Sends each bot to its place, or to `goal` while it may not stand there. Trips that have failed begin
    /// again.
    Status SendOn(const Walker& walker, Vec3f goal);

    [[nodiscard]] const std::vector<Member>& GetMembers() const { return members_; }

private:
    World* world_;
    std::vector<Member> members_;
    std::size_t releasedCount_ = 0;
};

}  // namespace wend::playground
