#include "wend/query/query.h"

#include "core/maths/standard_floats.h"
#include "core/scope_exit.h"
#include "query/scratch.h"
#include "wend/core/detail/memory.h"

namespace wend {

const char* ToString(QueryStatus status) {
    switch (status) {
        case QueryStatus::NotInitialized: return "not_initialized";
        case QueryStatus::Ready: return "ready";
        case QueryStatus::Running: return "running";
        case QueryStatus::Done: return "done";
        case QueryStatus::DataChanged: return "data_changed";
        case QueryStatus::Cancelled: return "cancelled";
    }
    return "unknown";
}

WorkingMemory::WorkingMemory() = default;
WorkingMemory::~WorkingMemory() = default;
WorkingMemory::WorkingMemory(WorkingMemory&&) noexcept = default;
WorkingMemory& WorkingMemory::operator=(WorkingMemory&&) noexcept = default;

std::size_t WorkingMemory::GetMemoryUsage() const {
    return detail::HeapBytes(scratch_);
}

detail::Scratch& WorkingMemory::GetScratch() {
    if (!scratch_) scratch_ = detail::MakeOwned<detail::Scratch>();
    return *scratch_;
}

std::uint64_t IQuery::Advance(std::uint64_t steps, WorkingMemory* memory) {
    const detail::StandardFloats floats;
    if (IsFinished() || steps == 0) return 0;
    if (database_ != nullptr &&
        (fit_.asked != Body{} || fit_.isOfBot || detail::Access::GetMesh(*database_).base != nullptr)) {
        const Database* before = fit_.ground.get();
        fit_.Renew(*database_, logic_.InForce().kind == detail::LogicKind::PerTriangle);
        if (fit_.ground.get() != before) Restart();
    }
    std::uint64_t left = steps;
    // A search that a policy leaves with an exception starts over.
    QueryStatus status = QueryStatus::Ready;
    const detail::ScopeExit keep([&] { status_ = status; });
    status = Step(left, memory != nullptr ? *memory : ownMemory_);
    return left == steps ? 1 : steps - left;
}

void IQuery::AskFor(const Body& body, bool isOfBot) {
    if (body == fit_.asked && isOfBot == fit_.isOfBot) return;
    fit_ = {body, isOfBot};
    if (status_ == QueryStatus::Running) Restart();
}

}  // namespace wend
