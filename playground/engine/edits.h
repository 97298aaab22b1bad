#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "wend/database/database.h"

namespace wend::playground {

/// The paint and the crates that the page has put into a database. Each gets a number, to remove it by.
class Edits {
public:
    explicit Edits(Database& database) : database_(&database) {}

    /// Tags the ground that a round brush sweeps on its way between two points of it.
    Result<std::size_t> Paint(const std::string& tag, Vec3f from, Vec3f to, float radius);
    /// Cuts out a cube that stands at `place`.
    Result<std::size_t> DropCrate(Vec3f place, float side);
    Status Remove(std::size_t number);

private:
    template <class Id>
    Result<std::size_t> Keep(const Result<Id>& id) {
        if (!id) return id.GetError();
        ids_.emplace_back(*id);
        return ids_.size() - 1;
    }

    Database* database_;
    std::vector<std::variant<VolumeId, ObstacleId>> ids_;
};

}  // namespace wend::playground
