#include "cli/command.h"
#include "cli/console.h"
#include "cli/nav_files.h"
#include "io/text/input_error.h"
#include "io/text/text.h"
#include "wend/io/export.h"

namespace wend::cli {
namespace {

class ExportCommand final : public Command {
public:
    void Declare(Options& options) override {
        options.Required("NAV", "The navmesh, a folder of sectors or a scene file", nav_);
        options.Required("-o,--output", "The file to write: .obj, or .bin for Detour", output_);
        DeclareAreaNames(options, areaNames_);
    }

    int Run() override {
        CheckOutput(output_, nav_);
        const std::string extension = detail::ExtensionOf(output_);
        if (extension == ".obj") {
            detail::Require(ExportObj(LoadNav(nav_), output_));
        } else if (extension == ".bin") {
            const DetourExportReport report =
                detail::Require(ExportDetour(LoadNav(nav_), output_, areaNames_));
            for (const std::string& warning : report.warnings) Warn(output_ + ": " + warning);
            for (const auto& [id, name] : areaNames_) {
                if (!report.areaNames.contains(id))
                    Warn(nav_ + ": area " + std::to_string(id) + " stays unused; check the tag name " +
                         detail::Quoted(name));
            }
            for (const auto& [id, name] : report.areaNames) {
                Print("area " + std::to_string(id) + "=" + detail::OnOneLine(name) + "\n");
            }
        } else {
            detail::Refuse(output_, "the name must end in .obj, or in .bin for a Detour tile set");
        }
        return kExitDone;
    }

private:
    std::string nav_;
    std::string output_;
    std::map<int, std::string> areaNames_;
};

}  // namespace

std::unique_ptr<Command> MakeExportCommand() {
    return std::make_unique<ExportCommand>();
}

}  // namespace wend::cli
