#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "crowd.h"
#include "debug/replay/recording.h"
#include "edits.h"
#include "policy.h"
#include "wend/bake/level_geometry.h"

namespace wend::playground {

/// One navmesh with all that the page has done to it. An order that fails changes nothing.
class Session {
public:
    /// `navData` has ground. `level` may be empty.
    Session(std::string title, const NavData& navData, LevelGeometry level);

    Status SetEnds(Vec3f start, Vec3f goal);
    Status SetPolicy(Policy policy);
    Status SetBody(const Body& body);
    /// The number of the tag with this name, which is added if it is new. The page knows tags by their
    /// numbers, since a name may hold bytes that its strings cannot.
    std::size_t NumberTag(const std::string& name);
    [[nodiscard]] Result<std::string> GetTagName(std::size_t number) const;
    [[nodiscard]] const Policy& GetPolicy() const { return policy_; }
    [[nodiscard]] const NavData& GetNavData() const { return navData_; }
    [[nodiscard]] const Database& GetDatabase() const { return *database_; }
    [[nodiscard]] Edits& GetEdits() { return edits_; }

    /// Says how many there was room for.
    Result<std::size_t> ReleaseCrowd(std::size_t count);
    void RemoveCrowd() { crowd_.Remove(); }

    /// Lets all orders take effect, and records a frame in which no time has passed.
    Status Settle();
    /// Moves the crowd on by one tick, and records it.
    Status Tick();
    /// Spends a few milliseconds on the tables that speed up searches. True while there is more to do.
    bool KeepUp();
    /// Forgets what has been recorded. The next frame is recorded whole.
    void RestartRecording();
    std::string TakeInstalment() { return recording_->TakeInstalment(); }
    /// Searches for the path, and gives it with all settings as JSON. page/engine.js describes that.
    std::string Report();

private:
    Status RecordFrame();

    std::string title_;
    NavData navData_;
    LevelGeometry level_;
    World world_;
    Database* database_;
    Edits edits_;
    Crowd crowd_{world_};

    std::vector<std::string> tagNames_;
    Policy policy_;
    Walker walker_;
    std::shared_ptr<const Database> ground_;  ///< As the body finds it.
    Vec3f start_;
    Vec3f goal_;
    bool arePlacesStale_ = false;
    int updatesOwed_ = 0;
    AStarQuery<> search_;

    std::unique_ptr<detail::Recording> recording_;
    std::uint64_t tickCount_ = 0;
};

}  // namespace wend::playground
