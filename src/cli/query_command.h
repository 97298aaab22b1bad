#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/rule_flags.h"
#include "wend/io/queries.h"

namespace wend::cli {

/// What `path` and `ray` share: the navmesh, the rules, the body, the ends, threads, the order of output and
/// the picture.
class QueryCommand : public Command {
public:
    void Declare(Options& options) override;
    int Run() final;

protected:
    struct Answer {
        bool yes = false;
        std::string text;  ///< With its line end.
        /// Adds the query to the picture. Set only if WantsPicture().
        std::function<void(IDrawSink&)> draw;
    };
    /// Answers queries on one thread.
    using Answerer = std::function<Answer(const QueryRecord&)>;

    /// Called once, before the first query.
    virtual void Prepare(Database& /*database*/, const Policy& /*policy*/) const {}
    [[nodiscard]] virtual Answerer MakeAnswerer(const Database& database, const Policy& policy) const = 0;

    [[nodiscard]] bool IsBatch() const { return queries_.has_value(); }
    [[nodiscard]] bool HasSlopeFlag() const { return rules_.HasSlopeFlag(); }
    [[nodiscard]] Body GetBody() const { return {radius_.value_or(0), height_.value_or(0)}; }
    [[nodiscard]] bool WantsJson() const { return json_; }
    [[nodiscard]] bool WantsPicture() const { return svg_.has_value(); }

    /// How long `work` takes, in microseconds.
    template <class Work>
    static double Time(const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    }

private:
    [[nodiscard]] std::vector<QueryRecord> ReadEnds(const Database& database) const;
    bool AnswerAll(const std::vector<QueryRecord>& records, const Database& database, const Policy& policy,
                   IDrawSink& picture) const;

    std::string nav_;
    std::optional<std::string> from_;
    std::optional<std::string> to_;
    std::optional<std::string> queries_;
    std::optional<std::string> encoding_;
    std::optional<std::string> svg_;
    std::optional<std::string> crop_;
    std::optional<float> radius_;
    std::optional<float> height_;
    RuleOptions rules_;
    bool json_ = false;
    unsigned threads_ = 1;
};

}  // namespace wend::cli
