#include "cli/command.h"
#include "cli/console.h"
#include "cli/level_options.h"
#include "core/system/paths.h"
#include "io/text/input_error.h"
#include "io/text/text.h"
#include "scene/scene_world.h"

namespace wend::cli {
namespace {

class ViewCommand final : public Command {
public:
    void Declare(Options& options) override {
        options.Required("NAV", "The navmesh, a folder of sectors or a scene file", nav_);
        options.Required("-o,--output", "The .html file to write", output_);
        level_.Declare(options);
    }

    int Run() override {
        CheckOutput(output_, nav_);
        level_.CheckOutput(output_);
        const detail::Scene scene = detail::LoadSceneOrNavMesh(nav_);
        CheckOutput(output_, scene.navDataPath);
        ReplayRecorder page;
        level_.ShowIn(page);
        const detail::SceneWorld world(scene, {.useLandmarks = false});
        for (const std::string& warning : world.ListWarnings()) Warn(warning);

        const Database& database = *world.GetDatabase();
        detail::Require(page.BeginFrame(0, database), nav_);
        const std::string name = detail::FileNameOf(nav_);
        page.SetTitle(name.empty() ? nav_ : name);
        detail::Require(page.Save(output_));
        Print(detail::OnOneLine(output_) + ": " + Counted(database.GetTriangleCount(), "triangle") + ", " +
              Counted(database.GetNavGraph().GetLinkCount(), "link") + "\n");
        return kExitDone;
    }

private:
    std::string nav_;
    std::string output_;
    LevelOptions level_;
};

}  // namespace

std::unique_ptr<Command> MakeViewCommand() {
    return std::make_unique<ViewCommand>();
}

}  // namespace wend::cli
