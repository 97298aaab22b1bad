#include <chrono>
#include <exception>

#include "bot/bot_access.h"
#include "bot/driving/curve_following.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/json_values.h"
#include "cli/level_options.h"
#include "cli/nav_files.h"
#include "core/files.h"
#include "core/format_number.h"
#include "core/system/paths.h"
#include "debug/replay/plight.h"
#include "io/text/text.h"
#include "scene/scene_run.h"
#include "wend/debug/replay_recorder.h"

namespace wend::cli {
namespace {

using Runner = detail::SceneRun::Runner;

/// Each new plan has a vehicle count as moving for a while, though it has stood all the time.
bool IsStuckVehicle(const Runner& runner) {
    const detail::BotRecord& bot = *detail::RecordOf(runner.navigator.GetBot());
    return bot.isVehicle && detail::HasStoodTooLong(bot, bot.detail->drive->road.stoodSeconds);
}

const char* StateOf(const Runner& runner) {
    return IsStuckVehicle(runner) ? ToString(BotState::Stuck) : detail::NameState(runner.navigator.GetBot());
}

Json RunnerAsJson(const Runner& runner) {
    const Navigator& navigator = runner.navigator;
    Json bot;
    bot["arrived_at"] = runner.arrivedAt ? ToJson(*runner.arrivedAt) : Json();
    bot["replans"] = navigator.GetReplanCount();
    if (navigator.IsPartial()) {
        bot["partial"] = true;
        bot["short_by"] = ToJson(navigator.GetShortBy());
    }
    if (!runner.arrivedAt) {
        bot["state"] = StateOf(runner);
        bot["position"] = ToJson(navigator.GetBot().GetPosition());
    }
    if (navigator.GetFailure() != NavigationFailure::None) {
        bot["failure"] = ToString(navigator.GetFailure());
        bot["reason"] = ToJson(navigator.GetReason());
    } else if (IsStuckVehicle(runner)) {
        bot["failure"] = ToString(NavigationFailure::Stuck);
        bot["reason"] = "others leave the bot no way";
    }
    return bot;
}

std::string RunnerAsText(const Runner& runner) {
    const Navigator& navigator = runner.navigator;
    const std::string replans = ", " + Counted(navigator.GetReplanCount(), "replan");
    if (runner.arrivedAt) {
        const std::string when = " after " + Rounded(*runner.arrivedAt) + " s";
        if (!navigator.IsPartial()) return "arrived" + when + replans;
        return "got as near as it can" + when + ", " + Rounded(navigator.GetShortBy()) + " m short" + replans;
    }
    if (navigator.GetFailure() != NavigationFailure::None)
        return "did not arrive: " + detail::OnOneLine(navigator.GetReason());
    return "did not arrive in time: " + std::string(StateOf(runner)) + " at " +
           Rounded(navigator.GetBot().GetPosition()) + replans;
}

class SceneCommand final : public Command {
public:
    void Declare(Options& options) override {
        options.Required("SCENE", "The scene file", scenePath_);
        options.Threads("How many threads move the bots; the result is the same (default 1)", threads_);
        options.Flag("--json", "Print one JSON object", json_);
        options.Text("--trace", "FILE", "Write every bot's position at every tick, as CSV", trace_);
        options.Text("--html", "FILE", "Write a replay that opens in a browser", html_);
        level_.Declare(options);
    }

    int Run() override {
        if (detail::ExtensionOf(scenePath_) == ".wnav")
            detail::Refuse(scenePath_, "expected a scene file, which names its navmesh as 'navdata'");
        const detail::Scene scene = detail::ReadScene(detail::TomlValue::Load(scenePath_), scenePath_);
        CheckOutputs(scene);
        level_.ShowIn(recorder_);
        run_.emplace(scene, threads_);
        for (const std::string& warning : run_->GetSceneWorld().ListWarnings()) Warn(warning);
        if (scene.bots.empty()) Warn(scenePath_ + ": the scene has no bots");

        Play(scene.tickCount);
        if (html_) {
            recorder_.SetTitle(detail::FileNameOf(scenePath_));
            detail::Require(recorder_.Save(*html_));
        }
        Print(json_ ? SummaryAsJson() : SummaryAsText());
        return run_->HaveAllArrived() ? kExitDone : kExitAnsweredNo;
    }

private:
    void CheckOutputs(const detail::Scene& scene) const {
        for (const std::optional<std::string>& output : {trace_, html_}) {
            if (!output) continue;
            CheckOutput(*output, scenePath_);
            CheckOutput(*output, scene.navDataPath);
            level_.CheckOutput(*output);
            for (const detail::SceneBots& bots : scene.bots) {
                if (detail::NamesProfileFile(bots.profile)) CheckOutput(*output, bots.profile);
            }
        }
        if (level_.IsGiven() && !html_) detail::Refuse("--level", "it needs --html");
        if (trace_ && trace_ == html_) detail::Refuse(*trace_, "--trace and --html name the same file");
    }

    void Play(std::uint64_t tickCount) {
        ProgressBar bar("running");
        const auto advance = [&] {
            const auto start = std::chrono::steady_clock::now();
            run_->Tick();
            ticking_ += std::chrono::steady_clock::now() - start;
            bar.Show(static_cast<double>(run_->TicksDone()) / static_cast<double>(tickCount));
            Record();
        };
        Record();
        if (trace_) PlayIntoTrace(advance);
        while (!run_->IsOver()) advance();
    }

    /// A trace may be larger than memory, so the file asks for one tick at a time.
    void PlayIntoTrace(FunctionRef<void()> advance) {
        std::string block;
        // The writer is built without exceptions, so none may pass through it.
        std::exception_ptr fault;
        const Status written = detail::WriteFileInBlocks(*trace_, [&]() -> std::optional<std::string_view> {
            try {
                const bool isFirst = block.empty();
                if (!isFirst && run_->IsOver()) return "";
                if (!isFirst) advance();
                block = isFirst ? "time,bot,x,y,z\n" : "";
                AppendTraceRows(block);
                return block;
            } catch (...) {
                fault = std::current_exception();
                return std::nullopt;
            }
        });
        if (fault) std::rethrow_exception(fault);
        detail::Require(written);
    }

    void AppendTraceRows(std::string& block) const {
        const std::string time = detail::FormatNumber(run_->Time()) + ",";
        std::size_t number = 0;
        for (const Runner& runner : run_->Runners()) {
            const Vec3f at = runner.navigator.GetBot().GetPosition();
            (block += time) += std::to_string(number++);
            for (const float value : {at.x, at.y, at.z}) (block += ',') += detail::FormatNumber(value);
            block += '\n';
        }
    }

    void Record() {
        if (!html_) return;
        detail::Require(recorder_.BeginFrame(run_->Time(), *run_->GetSceneWorld().GetDatabase()), *html_);
        std::size_t number = 0;
        for (const Runner& runner : run_->Runners()) {
            const std::string name = "bot " + std::to_string(number++);
            detail::Require(recorder_.RecordBot(runner.navigator.GetBot(), {name, runner.type.name}), *html_);
        }
    }

    [[nodiscard]] double TickMicros() const {
        return run_->TicksDone() == 0 ? 0 : ticking_.count() / static_cast<double>(run_->TicksDone());
    }

    [[nodiscard]] std::string SummaryAsJson() const {
        Json bots = Json::array();
        for (const Runner& runner : run_->Runners()) bots.push_back(RunnerAsJson(runner));
        const Json summary{
            {"bots", std::move(bots)}, {"tick_micros", ToJson(TickMicros())}, {"ticks", run_->TicksDone()}};
        return summary.dump() + "\n";
    }

    /// Of a crowd it lists only the first few that did not arrive.
    [[nodiscard]] std::string SummaryAsText() const {
        constexpr std::size_t kMostLines = 20;
        const std::size_t count = run_->Runners().size();
        std::string text;
        std::size_t late = 0;
        for (std::size_t number = 0; number < count; ++number) {
            const Runner& runner = run_->Runners()[number];
            late += runner.arrivedAt ? 0 : 1;
            if (count > kMostLines && (runner.arrivedAt || late > kMostLines)) continue;
            text += "bot " + std::to_string(number) + " (" + detail::OnOneLine(runner.type.name) + ") " +
                    RunnerAsText(runner) + "\n";
        }
        return text + std::to_string(count - late) + " of " + Counted(count, "bot") + " arrived in " +
               Rounded(run_->Time()) + " s; " + Counted(run_->TicksDone(), "tick") + " of " +
               Rounded(TickMicros()) + " microseconds\n";
    }

    std::string scenePath_;
    std::optional<std::string> trace_;
    std::optional<std::string> html_;
    LevelOptions level_;
    bool json_ = false;
    unsigned threads_ = 1;

    std::optional<detail::SceneRun> run_;
    ReplayRecorder recorder_;
    std::chrono::duration<double, std::micro> ticking_{};
};

}  // namespace

std::unique_ptr<Command> MakeRunCommand() {
    return std::make_unique<SceneCommand>();
}

}  // namespace wend::cli
