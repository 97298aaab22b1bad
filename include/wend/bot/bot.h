#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "wend/bot/navigation_profile.h"
#include "wend/core/export.h"
#include "wend/path/curve.h"
#include "wend/query/obstructions.h"

namespace wend {
class BotSignals;
class CurveQueryBase;
class QueryQueue;
namespace detail {
struct BotKind;
class BotSystem;
class EventListener;
}  // namespace detail

/// Names a bot within its World.
using BotId = Id<detail::BotKind>;

/// What a bot is doing.
enum class BotState : std::uint8_t {
    Idle,               ///< It has no path. Bot::GetPathResult() says why, if a search failed.
    Moving,             ///< It is following its path.
    Waiting,            ///< It stands at its hold point, or waits in a queue that moves or for a sector.
    TraversingLink,     ///< It is on a link.
    Paused,             ///< Bot::Pause() has frozen it.
    Arrived,            ///< It has reached the end of its path, or the crowd that has settled there.
    Blocked,            ///< The rest of its path cannot be walked. It goes on if the way opens again.
    Stuck,              ///< It keeps trying, but has made no progress for a while.
    OnForbiddenGround,  ///< It stands on ground that it may not use. A new path leads it out.
    OffMesh,            ///< There is no floor within its hooking tolerance.
    Removed,            ///< The handle is null or stale.
    MissingUserData,    ///< Its policy declares UserData and it has none. It stands still until it gets some.
};

/// The state's name in snake case.
WEND_API const char* ToString(BotState state);

/// What the game reads after each World::Update().
struct BotOutput {
    Vec3f velocity{};                    ///< To apply for this tick, or the one that the bot applied.
    Vec3f facing{1, 0, 0};               ///< A level unit vector. A vehicle that backs up moves against it.
    BotState state = BotState::Removed;  ///< What it is doing.
    bool needsNewPath = false;           ///< Its path is blocked, dearer or lost, or it is stuck.
};

/// What World::AddBot() needs.
struct BotDesc {
    Vec3f position{};  ///< Where its feet are.
    /// Its type. By default, one that allows everything.
    std::shared_ptr<const NavigationProfileBase> profile{};
    BotUserData userData{};  ///< What the profile's policy gets as its first argument.
    BotSettings settings{};  ///< Its body and limits.
    /// One of the world's databases; by default the first. A bot that is added while the world has none
    /// gets the first that comes, and until then can only follow given paths.
    Database* database = nullptr;
    bool updatesPosition = false;  ///< See Bot::SetUpdatePosition().
    Vec3f facing{1, 0, 0};         ///< Which way it looks at first.
};

/// Options of Bot::FollowPath().
struct FollowOptions {
    /// How many of the first edges lead out of forbidden ground: AStarQueryBase::GetEscapeEdgeCount().
    std::size_t escapeEdges = 0;
    /// Follows the points as they are, with no regard to the mesh or the policy.
    bool ignoresMesh = false;
    /// Walks right up to each corner, for a path that goes round something that the policy knows nothing of.
    bool keepsCorners = false;
    /// At the end the bot is Waiting, and does not arrive: AStarQueryBase::AwaitsSector().
    bool awaitsSector = false;
};

/// How far a bot has come along its path.
struct PathProgress {
    std::size_t nextPoint = 0;         ///< The point that it is heading for. It is on the edge before.
    float remainingDistance = 0;       ///< From the bot to the end of the path.
    bool isDearer = false;             ///< The rest of the path has become dearer since the bot took it.
    bool isAtHoldPoint = false;        ///< See Bot::SetHoldPoint().
    std::optional<Vec3f> blockedAt{};  ///< Where the path is impassable, if it is.
    /// The database's revision when the path was last checked, which an edit causes only if it touches it.
    std::uint64_t checkedRevision = 0;
    bool isWaitingForSector = false;  ///< It is at the end of a path that stops short for want of a sector.
    bool isQueuing = false;           ///< It waits for its turn at a passage, or behind others that get on.
    /// If others kept it from the end of its path and it has settled short, its distance from there. Else 0.
    float shortBy = 0;
};

/// A bot's passage over a link.
struct LinkTraversal {
    LinkId link{};                                       ///< Which link. It may have been removed since.
    LinkTraversalKind kind = LinkTraversalKind::Linear;  ///< Its LinkDesc::traversal.
    Vec3f enterPosition{};                               ///< The end at which the bot enters.
    Vec3f exitPosition{};                                ///< The end at which it leaves.
    Vec3f botPosition{};                                 ///< Where the bot stood when it entered.
    std::optional<JumpArc> arc{};                        ///< Its LinkDesc::arc.
};

/// Makes decisions for one bot. See Bot::SetController().
class IBotController {
public:
    virtual ~IBotController() = default;
    /// Called at the end of each World::Update(), on its thread, after the signals.
    virtual void OnWorldUpdated(float seconds) = 0;
    /// Called once the bot has been removed, or its World is going. The handle is stale by then.
    virtual void OnBotRemoved() {}
    /// Called once the bot's profile or user data has been set, its size has changed or it has got its
    /// database.
    virtual void OnRulesChanged() {}
    /// Called once another controller, or null, has taken its place.
    virtual void OnReplaced() {}
    /// The bytes that it takes, for the world's statistics.
    [[nodiscard]] virtual std::size_t GetMemoryUsage() const { return 0; }
};

/// A handle to a character that plans and follows paths. Get one from World::AddBot().
///
/// Copies name the same bot. Once the bot or its World is gone, orders fail with ErrorCode::StaleId and
/// getters return empty values. Use bots on the thread that drives their World.
class Bot {
public:
    /// The null handle.
    Bot() = default;

    /// True while the bot exists.
    WEND_API explicit operator bool() const;
    /// Its id, which stays the same after it is removed.
    [[nodiscard]] BotId GetId() const { return id_; }
    /// True if both name the same bot.
    friend bool operator==(const Bot&, const Bot&) = default;

    /// @name Each tick
    /// @{
    /// Tells the bot where it is. It keeps its path, and finds its way back to it if it was pushed.
    WEND_API Status SetPosition(Vec3f position) const;
    /// Where it is.
    [[nodiscard]] WEND_API Vec3f GetPosition() const;
    /// The tag of the ground that it last stood on; null if it has found none. On a border, that of its side.
    [[nodiscard]] WEND_API const NavTag* GetNavTag() const;
    /// The triangle that it stands on, for SetStartTriangle(). Null off the mesh and on a link.
    [[nodiscard]] WEND_API TriangleId GetTriangle() const;
    /// What the last World::Update() decided, with the state as it is now.
    [[nodiscard]] WEND_API BotOutput GetOutput() const;
    /// Short for `GetOutput().state`.
    [[nodiscard]] BotState GetState() const { return GetOutput().state; }
    /// Its signals, made on first use. Never null: a stale handle gives signals that never fire. Include
    /// "wend/bot/signals.h".
    [[nodiscard]] inline BotSignals* GetSignals() const;
    /// @}

    /// @name Orders
    /// An order replaces any search that is under way. One given on a link takes effect after the link.
    /// @{
    /// Queues a search, which World::Update() runs within its budget, higher priorities first. The bot
    /// keeps to its old path meanwhile. If the search fails, the bot stops.
    WEND_API Status RequestPath(Vec3f goal, int priority = 0) const;
    /// Searches now, and follows the path if there is one. On a link it returns PathResult::NotDone.
    [[nodiscard]] WEND_API PathResult RequestPathBlocking(Vec3f goal) const;
    /// True from a request until its search has ended.
    [[nodiscard]] WEND_API bool IsComputingNewPath() const;
    /// Drops the search that is under way, if any. The bot keeps to its old path.
    WEND_API Status CancelAsyncPathComputation() const;
    /// Follows a copy of `path`. The bot first goes to its start, unless it is near the first edge. One with
    /// a turning radius queues a search for a curve that passes near each point, and stops if there is none.
    WEND_API Status FollowPath(const Path& path, const FollowOptions& options = {}) const;
    /// Has a bot with a turning radius drive a copy of `curve`. If that does not begin where the bot is or is
    /// about to be, or is too tight for it, this is FollowPath() along its points. So it is for other bots.
    WEND_API Status FollowCurve(const Curve& curve) const;
    /// Drops the path and the goal, and brakes to a halt.
    WEND_API Status Stop() const;
    /// Freezes the bot at once, on a link too. It keeps its path, and others go round it.
    WEND_API Status Pause() const;
    /// Ends a pause.
    WEND_API Status Resume() const;
    /// Puts the bot somewhere else, at rest and without a path. A link traversal is aborted.
    WEND_API Status Teleport(Vec3f position) const;
    /// Makes the bot stop and wait at a point of its path that it has not passed, before any link that
    /// starts there. An empty value, or a new path, lets it go on.
    WEND_API Status SetHoldPoint(std::optional<std::size_t> point) const;
    /// What SetHoldPoint() set.
    [[nodiscard]] WEND_API std::optional<std::size_t> GetHoldPoint() const;
    /// @}

    /// @name The path
    /// @{
    /// The path that it follows or has finished. The reference lasts as long as the bot.
    [[nodiscard]] WEND_API const Path& GetPath() const;
    /// The curve that it drives or has finished; empty if it has none. The reference lasts until the next
    /// order or update.
    [[nodiscard]] WEND_API const Curve& GetCurve() const;
    /// How many metres of GetCurve() are behind it.
    [[nodiscard]] WEND_API double GetDistanceOnCurve() const;
    /// How far it has come.
    [[nodiscard]] WEND_API PathProgress GetProgress() const;
    /// The goal of the last request, or the end of the last given path. None after Stop().
    [[nodiscard]] WEND_API std::optional<Vec3f> GetGoal() const;
    /// How its last search ended.
    [[nodiscard]] WEND_API PathResult GetPathResult() const;
    /// Sets up a search of your own as this bot would: its database, policy, user data, what is closed and
    /// hooking, leaving forbidden ground, and then the profile's hook. The bot's policy replaces the one that
    /// the query was declared with, for good. Its ends are left alone.
    WEND_API Status PrepareSearch(AStarQueryBase& search) const;
    /// The same for a curve to `goal`, with the bot's turning radius and whatever stands in its way. It
    /// begins at the first place at which the bot could stop. ErrorCode::WrongState if the bot has no turning
    /// radius.
    WEND_API Status PrepareSearch(CurveQueryBase& search, Vec3f goal) const;
    /// What keeps this bot from a goal, as wend::FindObstructions() tells it for a search.
    [[nodiscard]] WEND_API Obstructions FindObstructions(Vec3f goal) const;
    /// @}

    /// @name Links
    /// @{
    /// Sets whether the bot crosses links by itself, as it does at first. If not, it waits on each link
    /// while the game moves it with SetPosition(). A LinkEnter handler may switch this for its link.
    WEND_API Status SetAutoTraverseLinks(bool automatic) const;
    /// What SetAutoTraverseLinks() set.
    [[nodiscard]] WEND_API bool GetAutoTraverseLinks() const;
    /// True from entering a link until leaving it.
    [[nodiscard]] bool IsTraversingLink() const { return CurrentLinkTraversal().has_value(); }
    /// The traversal that is under way, if any.
    [[nodiscard]] WEND_API std::optional<LinkTraversal> CurrentLinkTraversal() const;
    /// Ends the traversal. The bot goes on from where it is if that is on the floor by the exit, and
    /// else from the exit.
    WEND_API Status CompleteLinkTraversal() const;
    /// Gives up the traversal and the path. With no floor under it, the bot is put back where it stood.
    WEND_API Status AbortLinkTraversal() const;
    /// @}

    /// @name Set-up
    /// Changing the profile, the user data or a closed list has the rest of the path checked again.
    /// @{
    /// Sets whether World::Update() moves the bot along the mesh. At first the game moves it.
    WEND_API Status SetUpdatePosition(bool updates) const;
    /// What SetUpdatePosition() set.
    [[nodiscard]] WEND_API bool GetUpdatePosition() const;
    /// Sets its body and limits.
    WEND_API Status SetSettings(const BotSettings& settings) const;
    /// What SetSettings() set.
    [[nodiscard]] WEND_API BotSettings GetSettings() const;
    /// Its radius and height, with those that its settings leave to the mesh filled in.
    [[nodiscard]] WEND_API Body GetBody() const;
    /// Changes its type, and its user data too if that is given.
    WEND_API Status SetProfile(std::shared_ptr<const NavigationProfileBase> profile,
                               std::optional<BotUserData> userData = {}) const;
    /// Its type.
    [[nodiscard]] WEND_API std::shared_ptr<const NavigationProfileBase> GetProfile() const;
    /// Sets what the policy gets as its first argument; ErrorCode::WrongUserData if the policy declares
    /// another type, even a base class. Call it again after changing the data in a way that matters to the
    /// path.
    WEND_API Status SetBotTraverseLogicUserData(BotUserData userData) const;
    /// What SetBotTraverseLogicUserData() set.
    [[nodiscard]] WEND_API BotUserData GetBotTraverseLogicUserData() const;
    /// Forbids the ground in these volumes, for this bot alone. The list is copied.
    WEND_API Status SetClosedVolumes(std::span<const VolumeId> volumes) const;
    /// What SetClosedVolumes() set, and what its Navigator has closed. That stays the navigator's to reopen.
    [[nodiscard]] WEND_API std::span<const VolumeId> GetClosedVolumes() const;
    /// Forbids these patches, such as painted doors, for this bot alone. They stay closed when their sectors
    /// are replaced, under new ids.
    WEND_API Status SetClosedPatches(std::span<const PatchId> patches) const;
    /// What SetClosedPatches() set, and what its Navigator has closed.
    [[nodiscard]] WEND_API std::span<const PatchId> GetClosedPatches() const;
    /// Forbids these links, for this bot alone. The list is copied.
    WEND_API Status SetClosedLinks(std::span<const LinkId> links) const;
    /// What SetClosedLinks() set, and what its Navigator has closed.
    [[nodiscard]] WEND_API std::span<const LinkId> GetClosedLinks() const;
    /// Sets who is called after each update. Set null before the controller is destroyed.
    WEND_API Status SetController(IBotController* controller) const;
    /// What SetController() set.
    [[nodiscard]] WEND_API IBotController* GetController() const;
    /// The database that it walks on, if any.
    [[nodiscard]] WEND_API const Database* GetDatabase() const;
    /// The queue of its World.
    [[nodiscard]] WEND_API QueryQueue* GetQueryQueue() const;
    /// @}

private:
    friend struct detail::Access;

    Bot(std::shared_ptr<detail::BotSystem> system, BotId id) : system_(std::move(system)), id_(id) {}
    [[nodiscard]] detail::BotSystem* GetSystem() const { return system_.get(); }
    /// The bot's listener, which `make` supplies if there is none yet. Null if the handle is stale.
    WEND_API detail::EventListener* GetListener(std::shared_ptr<detail::EventListener> (*make)()) const;

    std::shared_ptr<detail::BotSystem> system_;
    BotId id_;
};

}  // namespace wend
