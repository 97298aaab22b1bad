#include "cli/command.h"
#include "cli/console.h"
#include "cli/nav_files.h"
#include "io/text/input_error.h"
#include "wend/io/import.h"

namespace wend::cli {
namespace {

class ImportCommand final : public Command {
public:
    void Declare(Options& options) override {
        options.Required("MESH", "An .obj, .mesh or .map navmesh, or a Detour tile set", mesh_);
        options.Required("-o,--output", "The .wnav file to write", output_);
        options.Number("--scale", "K", "Metres in one unit of the input (default 1)", scale_);
        axes_.Declare(options);
        options.Number("--weld", "M", "Join polygons across steps up to this high (default 0.05)", weld_);
        options.Number("--max-edge", "M", "Split triangles with a longer edge", maxEdge_);
        options.Number("--radius", "M", "The radius of the body that the navmesh was made for",
                       settings_.radius);
        options.Number("--height", "M", "The height of that body", settings_.height);
        options.Encoding("MESH", encoding_);
        DeclareAreaNames(options, settings_.areaNames);
    }

    int Run() override {
        CheckOutput(output_, mesh_);
        axes_.ApplyTo(settings_.coords);
        settings_.coords.metresPerUnit = scale_.value_or(settings_.coords.metresPerUnit);
        settings_.weldHeight = weld_.value_or(settings_.weldHeight);
        settings_.maxEdgeLength = maxEdge_.value_or(settings_.maxEdgeLength);
        settings_.encoding = encoding_.value_or("");
        settings_.onWarning = Warn;
        SaveNav(detail::Require(ImportNavMesh(mesh_, settings_)), output_);
        return kExitDone;
    }

private:
    std::string mesh_;
    std::string output_;
    std::optional<float> scale_;
    std::optional<float> weld_;
    std::optional<float> maxEdge_;
    std::optional<std::string> encoding_;
    AxisOptions axes_;
    ImportSettings settings_;
};

}  // namespace

std::unique_ptr<Command> MakeImportCommand() {
    return std::make_unique<ImportCommand>();
}

}  // namespace wend::cli
