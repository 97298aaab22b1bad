#pragma once

#include "wend/query/query.h"

namespace wend {

/// A query that ends with a value of the enum `Outcome`.
template <class Outcome>
class QueryWithResult : public IQuery {
public:
    /// How it ended.
    [[nodiscard]] Outcome GetResult() const {
        if constexpr (requires { Outcome::DataChanged; }) {
            if (GetStatus() == QueryStatus::DataChanged) return Outcome::DataChanged;
            if (GetStatus() == QueryStatus::Cancelled) return Outcome::Cancelled;
        }
        return GetStatus() == QueryStatus::Done ? result_ : Outcome::NotDone;
    }

protected:
    /// @cond INTERNAL
    /// NotDone if the query can run; else why not.
    [[nodiscard]] Outcome CheckInput(bool isSound) const { return CheckSetUp<Outcome>(isSound); }
    /// Keeps what a slice came to, and returns what Step() should.
    QueryStatus Conclude(Outcome result) {
        result_ = result;
        if constexpr (requires { Outcome::DataChanged; }) {
            if (result == Outcome::DataChanged) return QueryStatus::DataChanged;
        }
        return result == Outcome::NotDone ? QueryStatus::Running : QueryStatus::Done;
    }
    /// @endcond

private:
    Outcome result_ = Outcome::NotDone;
};

}  // namespace wend
