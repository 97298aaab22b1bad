#pragma once

#include <algorithm>
#include <memory>

#include "bot/bot_rules.h"
#include "bot/crowd/crowd.h"
#include "bot/driving/traffic.h"
#include "bot/other_ways.h"
#include "bot/passages/narrows_survey.h"
#include "bot/passages/turns.h"
#include "bot/spare_searches.h"
#include "bot/state/bot_record.h"
#include "bot/way_back_searches.h"
#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "core/ownership.h"
#include "core/time_account.h"
#include "wend/core/detail/memory.h"
#include "wend/query/query_queue.h"

namespace wend {
class LinkObject;
}

namespace wend::detail {

/// The bots of one World. Handles share it, so they stay safe after the world has gone.
///
/// A tick has two halves that run as jobs. In the first a bot reads only itself and the mesh, and in the
/// second only what the others published in the first, so threads have no say in the outcome.
class BotSystem : public std::enable_shared_from_this<BotSystem> {
public:
    struct LinkBinding {
        std::shared_ptr<EventListener> listener;
        LinkObject* object = nullptr;
    };

    BotSystem(QueryQueue& queue, IJobRunner* jobs);

    // bot_system.cpp
    Result<Bot> Add(const BotDesc& desc, Database* database);
    Status Remove(BotId id);
    /// Removes every bot, and lets go of all that belongs to the world or the game.
    void Close();
    /// Null if the id is stale. The pointer lasts until the next Add().
    [[nodiscard]] BotRecord* Find(BotId id);
    [[nodiscard]] bool Owns(BotId id) const { return !IsForeign(id, owner_); }
    [[nodiscard]] std::size_t Count() const { return bots_.size() - freeSlots_.size(); }
    void ForEach(FunctionRef<void(const Bot&)> visit);
    [[nodiscard]] bool HasBotsOn(const Database& database) const;
    [[nodiscard]] QueryQueue* GetQueue() const { return queue_; }
    IBotController*& ControllerOf(BotId id) { return controllers_[id.index]; }
    /// The bytes that the bots take, less their paths and what grows with those.
    [[nodiscard]] std::size_t CountFixedBytes() const;
    /// The bytes that the bots take, with their paths and controllers.
    [[nodiscard]] std::size_t GetMemoryUsage() const;
    /// The bytes of the searches that they share, which are not among those.
    [[nodiscard]] std::size_t GetSearchMemoryUsage() const {
        return HeapBytes(blockingSearch_, spareSearches_, blockingCurve_, waysBack_, otherWays_);
    }
    Status SetProfile(BotRecord& bot, std::shared_ptr<const NavigationProfileBase> profile,
                      BotUserData userData);
    /// Calls `change` on the bot's closures, and has the bot heed the outcome.
    void ChangeClosures(BotRecord& bot, FunctionRef<void(Closures&)> change);
    /// Has a bot heed a change of its size, or of the ground that it fits.
    void TakeNewBody(BotRecord& bot);
    /// Does that for the bots that new sectors of the database have such a bearing on.
    void RefitBodies(const Database& database);
    /// Puts the bots that have no database on this one.
    void Adopt(Database& database);

    // bot_tick.cpp
    /// Tells a database the costs of bots that are new or whose database has new ground.
    void PrepareCosts(const Database& database, TimeAccount& time);
    void Tick(float seconds, std::span<const std::shared_ptr<Database>> databases);
    /// Fires the events that have been kept, then calls the controllers.
    void Notify(float seconds);
    [[nodiscard]] bool IsNotifying() const { return isNotifying_; }
    void ForgetDatabase(const Database& database);
    /// Says whether an update with a time limit is under way. No search runs outside the queue in one.
    void SetTimed(bool isTimed) { isTimed_ = isTimed; }
    [[nodiscard]] bool IsTimed() const { return isTimed_; }
    /// Whether there is time for a bot's controller to plan. The first to be refused is the first to be
    /// called in the next update, and is not refused then.
    bool MayPlan(BotId id);
    [[nodiscard]] bool HasPutOffPlans() const { return putOffCount_ != 0; }
    [[nodiscard]] std::size_t CountPutOffPlans() const { return putOffCount_; }
    /// Books a turn to look for a better route, and returns the update in which it comes. Turns are few to an
    /// update, and are given in order.
    std::uint64_t BookReview() {
        nextReview_ = std::max(nextReview_, updateCount_ * kReviewsPerUpdate);
        return nextReview_++ / kReviewsPerUpdate;
    }
    [[nodiscard]] std::uint64_t GetUpdateCount() const { return updateCount_; }
    static constexpr std::uint64_t kReviewsPerUpdate = 8;
    /// The account to charge planning to.
    [[nodiscard]] TimeAccount& GetPlanningTime() const;
    /// How many bots stand waiting for a way back to their paths.
    [[nodiscard]] std::size_t CountSeekers() const;
    /// A path that this update has found to be quicker than the queue that a bot is in, for its controller.
    [[nodiscard]] const Path* OtherWayFor(BotId id) const { return otherWays_.FoundFor(id.index); }

    // bot_orders.cpp
    void Request(BotRecord& bot, Vec3f goal, int priority, bool isQueued);
    void Follow(BotRecord& bot, const Path& path, const FollowOptions& options);
    void Stop(BotRecord& bot);
    void Teleport(BotRecord& bot, Vec3f position);
    void CancelSearch(BotRecord& bot);
    [[nodiscard]] bool IsSearching(const BotRecord& bot) const;
    /// Starts the searches that are under way over again, as its rules have changed.
    void RenewSearch(BotRecord& bot);

    // vehicle_orders.cpp
    /// Makes the bot a vehicle or a walker, or has it heed new limits, after a change of settings or profile.
    void RenewDrive(BotRecord& bot);
    /// Sets up a vehicle's search. One that `takesTime` begins further ahead. Returns where on its curve.
    double PrepareCurve(BotRecord& bot, CurveQueryBase& search, Vec3f goal, bool takesTime,
                        CurveErrand errand = CurveErrand::Order);
    /// `path` is the outline of `curve`, with any points of its own.
    void FollowCurve(BotRecord& bot, const Curve& curve, const Path& path, const FollowOptions& options);

    // link_crossing.cpp
    void BindLink(const Database& database, LinkId link, LinkBinding binding);
    [[nodiscard]] LinkBinding FindBinding(const Database& database, LinkId link) const;
    void CompleteLink(BotRecord& bot);
    void AbortLink(BotRecord& bot);

    // waiting_events.cpp
    /// Visits the events of a bot that have yet to fire, in their order, even while others are firing.
    void ForEachWaitingEvent(const BotRecord& bot,
                             FunctionRef<void(const BotEvent&, bool isForLink)> visit) const;
    /// Has an event fire in the next update, after those that wait, if anyone listens. It keeps a copy of the
    /// tag.
    void AddWaitingEvent(BotRecord& bot, BotEvent event, bool isForLink);

private:
    struct Delivery {
        std::shared_ptr<EventListener> listener;
        BotEvent event;
        bool isForLink = false;
        std::shared_ptr<const NavTag> ownTag{};  ///< For an event from a save, whose tag no mesh may have.
    };
    struct DatabaseMarks {
        std::uint64_t sectorRevision = 0;
        std::uint64_t fittedRevision = 0;  ///< Of the sectors.
        std::size_t linkTags = 0;
        std::uint64_t revision = 0;
        OrderedMap<LinkId, LinkBinding> links;

        [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(links); }
    };

    [[nodiscard]] std::uint32_t SlotOf(const BotRecord& bot) const {
        return static_cast<std::uint32_t>(&bot - bots_.data());
    }
    [[nodiscard]] BotId IdOf(const BotRecord& bot) const { return {SlotOf(bot), bot.generation, owner_}; }
    [[nodiscard]] Bot HandleOf(const BotRecord& bot) {
        return Access::Make<Bot>(shared_from_this(), IdOf(bot));
    }
    void MarkIfBusy(const BotRecord& bot);
    void PrepareBot(BotRecord& bot, float seconds, BotWorkspace& workspace);
    void PrepareSteps(float seconds);
    void TakeSteps(float seconds);
    void SeekOtherWays(float seconds);
    void FireEvents();
    void CallControllers(float seconds);

    void TakeResult(BotRecord& bot, const AStarQueryBase& search);
    /// Whether its own search lacked a sector or the ground under the bot, and may now have it.
    [[nodiscard]] bool HasNewGroundToTry(const BotRecord& bot) const;
    void RunDeferredOrder(BotRecord& bot);

    void RequestCurve(BotRecord& bot, Vec3f goal, int priority, bool isQueued);
    void TakeOrderedCurve(BotRecord& bot, CurveQueryBase& search);
    void QueueCurve(BotRecord& bot, CurveErrand errand, int priority);
    /// Starts the search that a vehicle needs to go on with its path, if it needs one.
    void SeekCurve(BotRecord& bot);
    /// The same for a parked one that makes way, or goes back.
    void SeekCurveOfParked(BotRecord& bot);
    void TakeSoughtCurve(BotRecord& bot, CurveErrand errand);
    void CancelCurve(BotRecord& bot);
    void DirectTraffic(float seconds);

    void DropRemovedLinks(const Database& database);
    void UpdateLinks(float seconds);
    void EnterLink(BotRecord& bot);
    /// `ahead` are the bots before it on the link that it might bump into.
    void PlayLink(BotRecord& bot, std::span<BotRecord* const> ahead, float seconds);
    /// Puts a bot that was crossing on the ground again.
    void LeaveLinks(BotRecord& bot, bool keepsPath);
    void RaiseLinkEvent(BotRecord& bot, BotEventKind kind, bool isAborted);

    const std::uint32_t owner_ = MakeOwnerMark(this);
    QueryQueue* queue_;
    IJobRunner* jobs_;
    std::shared_ptr<const NavigationProfileBase> defaultProfile_;
    Vector<BotRecord> bots_;
    Vector<std::uint32_t> freeSlots_;
    Vector<IBotController*> controllers_;
    /// By slot: the bot has events, business with a link or a passage, no way back or new sectors to try. It
    /// spares reading every record once more.
    Vector<std::uint8_t> isBusy_;
    OrderedMap<const Database*, DatabaseMarks> databases_;
    bool hasUnpreparedBots_ = false;

    Crowd crowd_;
    Turns turns_;
    OtherWays otherWays_;
    Vector<std::uint32_t> claimants_;
    Vector<NarrowsSurveyor> surveyors_;
    Vector<BotWorkspace> workspaces_;
    AStarQueryBase blockingSearch_;
    SpareSearches spareSearches_;
    Owned<CurveQueryBase> blockingCurve_;  ///< Made on first use.
    Vector<std::uint32_t> vehicles_;
    Path hookedPath_;
    WayBackSearches waysBack_;
    Vector<std::uint32_t> seekers_;

    Vector<BotRecord*> linkUsers_;
    Vector<Delivery> deliveries_;
    Vector<Delivery> firing_;
    std::size_t firedCount_ = 0;  ///< Of those, the one that is firing included.
    bool isNotifying_ = false;
    std::size_t firstController_ = 0;  ///< Not zero only after a controller has thrown or was put off.
    bool isTimed_ = false;
    bool isPlanOwed_ = false;
    std::uint32_t firstPutOff_ = 0;
    std::size_t putOffCount_ = 0;
    std::uint64_t updateCount_ = 0;
    std::uint64_t nextReview_ = 0;
};

Error StaleBotError();
Status CheckPosition(Vec3f position, const char* what);
Status CheckSettings(const BotSettings& settings);
bool GivesPath(PathResult result);
/// Notes how a search ended, and raises its event. The bot has taken the path, if there is one.
void ReportSearch(BotRecord& bot, PathResult result);

}  // namespace wend::detail
