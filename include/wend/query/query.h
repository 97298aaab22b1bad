#pragma once

#include <cstdint>
#include <span>
#include <type_traits>

#include "wend/core/detail/access.h"
#include "wend/core/export.h"
#include "wend/database/database.h"
#include "wend/database/detail/body_fit.h"
#include "wend/database/hooking.h"
#include "wend/logic/detail/rules.h"
#include "wend/query/detail/queue_place.h"
#include "wend/query/working_memory.h"

namespace wend {

/// Where a query is in its life.
enum class QueryStatus : std::uint8_t {
    NotInitialized,  ///< Call Initialize().
    Ready,           ///< Initialized and not yet begun.
    Running,         ///< Begun with Advance(), and not finished.
    Done,            ///< Finished. GetResult() says how.
    DataChanged,     ///< The database changed under it between slices. Call Restart().
    Cancelled,       ///< Cancel() stopped it.
};

/// The status's name in snake case.
WEND_API const char* ToString(QueryStatus status);

/// What all queries share, and what queues take.
///
/// Bind, Initialize(), set any options, perform, then read the result. Initialize() keeps the options
/// and the user data, so one query object serves for any number of questions.
class IQuery {
public:
    virtual ~IQuery() = default;

    /// Sets the database, which must outlive the query's use of it. A search in progress starts over.
    void BindToDatabase(const Database* database) {
        if (database != database_) fit_ = {fit_.asked, fit_.isOfBot};
        database_ = database;
        if (status_ == QueryStatus::Running) Restart();
    }
    /// What BindToDatabase() set.
    [[nodiscard]] const Database* GetDatabase() const { return database_; }

    /// Sets who moves; by default the body that the mesh was made for. A larger one gets only the ground and
    /// the links that it fits. See Database::ForBody(). A search in progress starts over.
    void SetBody(const Body& body) { AskFor(body, false); }
    /// What SetBody() set.
    [[nodiscard]] const Body& GetBody() const { return fit_.asked; }
    /// Sets how far from a given position its floor may be.
    void SetHookingTolerance(const HookingTolerance& tolerance) { hooking_ = tolerance; }
    /// What SetHookingTolerance() set.
    [[nodiscard]] const HookingTolerance& GetHookingTolerance() const { return hooking_; }
    /// Forbids the ground in these volumes, for this query alone. The list is copied.
    void SetClosedVolumes(std::span<const VolumeId> volumes) {
        closed_.volumes.assign(volumes.begin(), volumes.end());
    }
    /// What SetClosedVolumes() set.
    [[nodiscard]] std::span<const VolumeId> GetClosedVolumes() const { return closed_.volumes; }
    /// Forbids these patches, such as painted doors, for this query alone. The list is copied.
    void SetClosedPatches(std::span<const PatchId> patches) {
        closed_.patches.assign(patches.begin(), patches.end());
    }
    /// What SetClosedPatches() set.
    [[nodiscard]] std::span<const PatchId> GetClosedPatches() const { return closed_.patches; }
    /// Forbids these links, for this query alone. The list is copied.
    void SetClosedLinks(std::span<const LinkId> links) { closed_.links.assign(links.begin(), links.end()); }
    /// What SetClosedLinks() set.
    [[nodiscard]] std::span<const LinkId> GetClosedLinks() const { return closed_.links; }

    /// Runs the query to its end; one that has finished runs afresh. Without `memory` it keeps its own.
    void PerformQueryBlocking(WorkingMemory* memory = nullptr) {
        if (status_ != QueryStatus::Running) Restart();
        Advance(kUnlimitedSteps, memory);
    }
    /// Does about `steps` steps of work (one crosses a polygon), and returns how many it did. Pass the
    /// same `memory` each time. The answer does not depend on the size of the slices.
    WEND_API std::uint64_t Advance(std::uint64_t steps, WorkingMemory* memory = nullptr);
    /// Stops a query that has not finished.
    void Cancel() {
        if (status_ == QueryStatus::Ready || status_ == QueryStatus::Running)
            status_ = QueryStatus::Cancelled;
    }
    /// Makes an initialized query ready to run again with the same input.
    void Restart() {
        if (status_ != QueryStatus::NotInitialized) status_ = QueryStatus::Ready;
    }
    /// Where the query is in its life.
    [[nodiscard]] QueryStatus GetStatus() const { return status_; }
    /// True if Advance() has nothing to do.
    [[nodiscard]] bool IsFinished() const {
        return status_ != QueryStatus::Ready && status_ != QueryStatus::Running;
    }
    /// The bytes of the WorkingMemory that it uses when it is given none.
    [[nodiscard]] std::size_t GetOwnMemoryUsage() const { return ownMemory_.GetMemoryUsage(); }

protected:
    /// Says which side of a border the start is on, by a triangle such as a PathPoint has. Call it after
    /// Initialize(), which clears it. A triangle that is null, stale, forbidden or not at the start is
    /// ignored.
    void SetStartTriangle(TriangleId triangle) { startTriangle_ = triangle; }
    /// What SetStartTriangle() set.
    [[nodiscard]] TriangleId GetStartTriangle() const { return startTriangle_; }
    /// The same as SetStartTriangle(), for the destination.
    void SetDestTriangle(TriangleId triangle) { destTriangle_ = triangle; }
    /// What SetDestTriangle() set.
    [[nodiscard]] TriangleId GetDestTriangle() const { return destTriangle_; }

    /// @cond INTERNAL
    friend struct detail::Access;

    /// For code that holds its policy as a value.
    void SetLogic(const detail::BoundLogic& logic) { logic_ = logic; }
    [[nodiscard]] const detail::BoundLogic& GetLogic() const { return logic_; }
    [[nodiscard]] const detail::QueuePlace& GetQueuePlace() const { return queuePlace_; }
    [[nodiscard]] detail::QueuePlace& GetQueuePlace() { return queuePlace_; }

    IQuery() = default;
    IQuery(IQuery&&) = default;
    IQuery& operator=(IQuery&&) = default;

    /// Does some work and takes it from `steps`. GetStatus() is Ready on the first call and Running on
    /// later ones. Returns Running, Done or DataChanged. Overrides stay inline, so that they link with
    /// or without RTTI.
    virtual QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) = 0;

    void MarkReady() {
        status_ = QueryStatus::Ready;
        startTriangle_ = destTriangle_ = {};
    }
    WEND_API void AskFor(const Body& body, bool isOfBot);
    [[nodiscard]] const detail::BodyFit& GetFit() const { return fit_; }
    /// The database as the body finds it, as of the last slice. Needs a database.
    [[nodiscard]] const Database& GetGround() const { return *fit_.GroundOr(database_); }
    /// Needs a database.
    [[nodiscard]] detail::Rules GetRules() const {
        const detail::Mesh& mesh = detail::Access::GetMesh(GetGround());
        return {&mesh,           &logic_.InForce(),
                logic_.userData, closed_.OrNull(),
                false,           fit_.real != Body{} ? fit_.real : mesh.body};
    }
    /// NotDone if the query has its database and its user data, and `isSound`; else what it lacks.
    template <class Outcome>
    [[nodiscard]] Outcome CheckSetUp(bool isSound) const {
        if (database_ == nullptr) return Outcome::NotBound;
        if (logic_.fault != detail::UserDataFault::None) {
            if constexpr (requires { Outcome::WrongUserData; }) {
                if (logic_.fault == detail::UserDataFault::WrongType) return Outcome::WrongUserData;
            }
            return Outcome::MissingUserData;
        }
        if (fit_.fault != detail::BodyFit::Fault::None)
            return fit_.fault == detail::BodyFit::Fault::Invalid ? Outcome::InvalidInput
                                                                 : Outcome::HeadroomUnknown;
        return isSound && hooking_.IsValid() ? Outcome::NotDone : Outcome::InvalidInput;
    }
    /// @endcond

private:
    const Database* database_ = nullptr;
    detail::BoundLogic logic_;
    detail::BodyFit fit_;
    HookingTolerance hooking_;
    TriangleId startTriangle_;
    TriangleId destTriangle_;
    QueryStatus status_ = QueryStatus::NotInitialized;
    detail::ClosedSet closed_;
    WorkingMemory ownMemory_;
    detail::QueuePlace queuePlace_;
};

/// Gives the query `Base` its policy, and user data of the policy's type.
template <TraverseLogic Logic, class Base>
class QueryWithLogic : public Base {
public:
    QueryWithLogic() { this->SetLogic(detail::BoundLogic::WithoutData(detail::kLogicTable<Logic>)); }

    /// Sets what the policy's methods get as their first argument, a `UserDataOf<Logic>*`. It must outlive
    /// the query's runs. After Bot::PrepareSearch() that is the bot's policy, and data of another type ends
    /// in WrongUserData.
    void SetTraverseLogicUserData(detail::UserDataPointer<UserDataOf<Logic>> userData) {
        const detail::NotedPointer<UserDataOf<Logic>> noted = userData;
        const detail::LogicTable* table = this->GetLogic().table;
        const bool suits = table == &detail::kLogicTable<Logic> || noted.Suits(*table);
        this->SetLogic(
            {table, noted.pointer, suits ? detail::UserDataFault::None : detail::UserDataFault::WrongType});
    }
    /// What SetTraverseLogicUserData() set. Null if Bot::PrepareSearch() has since set data of another type.
    [[nodiscard]] UserDataOf<Logic>* GetTraverseLogicUserData() const {
        const detail::BoundLogic& logic = this->GetLogic();
        const bool isOfType =
            std::is_void_v<UserDataOf<Logic>> ||
            detail::IsSameType(logic.table->userDataType, detail::kLogicTable<Logic>.userDataType);
        return isOfType ? detail::LogicCalls<Logic>::Typed(logic.userData) : nullptr;
    }
};

}  // namespace wend
