#include "cli/console.h"
#include "cli/explain.h"
#include "cli/json_values.h"
#include "cli/query_command.h"
#include "io/text/input_error.h"

namespace wend::cli {
namespace {

std::string PathAsJson(const AStarQueryBase& search, double micros, bool explains) {
    const Path& path = search.GetPath();
    Json answer;
    answer["result"] = ToString(search.GetResult());
    if (!path.IsEmpty()) {
        answer["cost"] = ToJson(path.Cost());
        answer["length"] = ToJson(path.Length());
        for (const PathPoint& point : path.Points()) answer["points"].push_back(ToJson(point.position));
    }
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        if (path.IsLink(edge)) answer["links"].push_back(edge);
    }
    if (explains) AddExplanation(answer, search);
    answer["micros"] = ToJson(micros);
    return answer.dump() + "\n";
}

const char* ExplainPathResult(PathResult result) {
    switch (result) {
        case PathResult::StartOutside: return ": no floor is near the start";
        case PathResult::GoalOutside: return ": no floor is near the goal";
        case PathResult::StartForbidden: return ": the rules forbid the ground at the start";
        case PathResult::GoalForbidden: return ": the rules forbid the ground at the goal";
        case PathResult::Unreachable: return ": no allowed route joins the start and the goal";
        case PathResult::StartTooTight: return ": the body does not fit at the start";
        case PathResult::GoalTooTight: return ": the body does not fit at the goal";
        case PathResult::WayTooTight: return ": only a smaller body has a route";
        default: return "";
    }
}

std::string PathAsText(const AStarQueryBase& search, bool withPoints) {
    const Path& path = search.GetPath();
    std::string text = ToString(search.GetResult());
    if (path.IsEmpty()) return text + ExplainPathResult(search.GetResult()) + "\n";
    text += ": cost " + Rounded(path.Cost()) + ", length " + Rounded(path.Length()) + ", " +
            Counted(path.Points().size(), "point") + "\n";
    if (!withPoints) return text;
    for (const PathPoint& point : path.Points()) {
        text += "  " + Rounded(point.position) + (point.link ? "  then by a link\n" : "\n");
    }
    return text;
}

class PathCommand final : public QueryCommand {
public:
    void Declare(Options& options) override {
        QueryCommand::Declare(options);
        options.Number("--tolerance", "T", "Accept a cost within 1 + T of the best (default 0.02)",
                       tolerance_);
        options.Number("--closest", "M", "Accept a path that ends this near a goal out of reach", closest_);
        options.Number("--margin", "M",
                       "Keep this much further from walls and forbidden ground, where there is room",
                       margin_);
        options.Flag("--prepare", "Make tables for these costs first, as --queries does by itself", prepare_);
        options.Flag("--explain", "Print the cost by tag and link, or what is in the way", explain_);
    }

private:
    // Preparing takes longer than it saves on one search. Unless it was asked for, its failure only costs
    // speed.
    void Prepare(Database& database, const Policy& policy) const override {
        if (margin_ && *margin_ > detail::Margins::kWidest)
            detail::Refuse("--margin", "a margin is at most 1000 m");
        const Status status =
            prepare_ || IsBatch()
                ? policy.Prepare(database, tolerance_.value_or(AStarQueryBase().GetTolerance()))
                : Status();
        if (prepare_) detail::Require(status, "--prepare");
        database.Update();
    }

    [[nodiscard]] Answerer MakeAnswerer(const Database& database, const Policy& policy) const override {
        const std::shared_ptr<AStarQueryBase> search = policy.MakeSearch(database);
        search->SetBody(GetBody());
        if (tolerance_) search->SetTolerance(*tolerance_);
        if (margin_) search->SetMargin(*margin_);
        if (closest_) search->SetClosestDistance(*closest_);
        return [this, search](const QueryRecord& record) { return Ask(*search, record); };
    }

    Answer Ask(AStarQueryBase& search, const QueryRecord& record) const {
        const double micros = Time([&] {
            search.Initialize(record.from, record.to);
            search.PerformQueryBlocking();
        });
        Answer answer{
            .yes = !search.GetPath().IsEmpty(),
            .text = WantsJson() ? PathAsJson(search, micros, explain_) : PathAsText(search, !IsBatch())};
        if (explain_ && !WantsJson()) answer.text += ExplanationAsText(search);
        if (!WantsPicture()) return answer;
        answer.draw = [record, path = search.GetPath(), result = search.GetResult()](IDrawSink& sink) {
            DrawPath(sink, path);
            if (path.IsEmpty()) sink.DrawPoint(record.from, 0, {DrawMeaning::Start});
            if (result != PathResult::Found) sink.DrawPoint(record.to, 0, {DrawMeaning::Goal});
        };
        return answer;
    }

    std::optional<float> tolerance_;
    std::optional<float> closest_;
    std::optional<float> margin_;
    bool prepare_ = false;
    bool explain_ = false;
};

}  // namespace

std::unique_ptr<Command> MakePathCommand() {
    return std::make_unique<PathCommand>();
}

}  // namespace wend::cli
