#pragma once

#include <algorithm>
#include <cstddef>

#include "core/scope_exit.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Something outside a Database that takes part in its updates. The calls come in this order.
class DatabaseObserver {
public:
    virtual ~DatabaseObserver() = default;

    /// The last chance to ask for edits that this update applies.
    virtual void BeforeEdits() {}
    /// The mesh has its new shape. Whatever is kept by triangle must be dropped now, if it is stale.
    virtual void DropStaleData() {}
    /// No observer holds stale data any more, so the game's code may be called.
    virtual void AfterEdits() {}
    /// Triangles are about to be split or joined for cost maps. An update may end without this.
    virtual void BeforeSplitting() {}
    /// As DropStaleData(), when that is done. AfterEdits() then comes once more.
    virtual void AfterSplitting() {}
    /// The database is going, and has already forgotten the observer.
    virtual void OnDatabaseDestroyed() = 0;
    [[nodiscard]] virtual bool IsPending() const = 0;
    [[nodiscard]] virtual std::size_t GetMemoryUsage() const { return 0; }
};

/// The observers of a Database, in the order in which they came. They may come and go during a call.
class Observers {
public:
    Observers() = default;
    Observers(const Observers&) = delete;
    Observers& operator=(const Observers&) = delete;
    ~Observers() { Notify(&DatabaseObserver::OnDatabaseDestroyed); }

    void Add(DatabaseObserver* observer) { list_.push_back(observer); }
    void Remove(DatabaseObserver* observer) {
        std::ranges::replace(list_, observer, nullptr);
        if (depth_ == 0) std::erase(list_, nullptr);
    }
    void Notify(void (DatabaseObserver::*event)()) {
        ++depth_;
        const ScopeExit leave([this] {
            if (--depth_ == 0) std::erase(list_, nullptr);
        });
        for (std::size_t index = 0; index < list_.size(); ++index) {  // NOLINT(modernize-loop-convert)
            if (list_[index] != nullptr) (list_[index]->*event)();
        }
    }
    /// True while cost maps may be half written.
    [[nodiscard]] bool IsNotifying() const { return depth_ != 0; }
    [[nodiscard]] bool IsAnyPending() const {
        return std::ranges::any_of(list_, [](const DatabaseObserver* observer) {
            return observer != nullptr && observer->IsPending();
        });
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        std::size_t bytes = list_.capacity() * sizeof(void*);
        for (const DatabaseObserver* observer : list_)
            bytes += observer != nullptr ? observer->GetMemoryUsage() : 0;
        return bytes;
    }

private:
    Vector<DatabaseObserver*> list_;
    unsigned depth_ = 0;
};

}  // namespace wend::detail
