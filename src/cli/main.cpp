#include <CLI/CLI.hpp>

#include <array>
#include <csignal>
#include <new>
#include <span>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/system/interruption.h"
#include "cli/system/terminal.h"
#include "io/text/input_error.h"
#include "io/text/text.h"

namespace wend::cli {
namespace {

struct CommandEntry {
    const char* name;
    const char* summary;
    std::unique_ptr<Command> (*make)();
};

constexpr auto kCommands = std::to_array<CommandEntry>({
    {"bake", "Find the walkable ground of a level", &MakeBakeCommand},
    {"import", "Convert a finished navmesh, keeping it as it is", &MakeImportCommand},
    {"export", "Write a navmesh as OBJ or as a Detour tile set", &MakeExportCommand},
    {"info", "Say what a navmesh holds", &MakeInfoCommand},
    {"path", "Find the cheapest path", &MakePathCommand},
    {"ray", "Test whether a straight line can be walked", &MakeRayCommand},
    {"run", "Walk the bots of a scene file", &MakeRunCommand},
    {"view", "Write a navmesh as a page that shows it in 3D", &MakeViewCommand},
});

void AddOption(CLI::App& app, Options& options, const Option& option) {
    if (option.kind == Option::Kind::Flag) {
        app.add_flag_callback(
               option.names, [&] { options.Take(option, {}); }, option.help)
            ->disable_flag_override();
        return;
    }
    const auto takeAll = [&](const CLI::results_t& values) {
        for (const std::string& value : values) options.Take(option, value);
        return true;
    };
    CLI::Option* const added =
        app.add_option(option.names, takeAll, option.help)->type_name(option.valueName);
    if (option.kind == Option::Kind::Required) added->required();
    if (option.kind == Option::Kind::Repeated) added->take_all();
}

void RefuseExtras(const CLI::App& app, const Options& options) {
    for (const std::string& extra : app.remaining()) {
        if (extra == "--") continue;
        if (!extra.starts_with('-')) detail::Refuse({}, "unexpected argument " + detail::Quoted(extra));
        std::vector<std::string> names;
        for (const Option& option : options.List()) {
            if (option.names.starts_with('-')) names.push_back(option.names.substr(option.names.find("--")));
        }
        const std::string name = extra.substr(0, extra.find('='));
        detail::Refuse({}, "unknown option " + detail::Quoted(name) + detail::SuggestNames(name, names));
    }
}

int RunCommand(const CommandEntry& entry, std::span<const std::string> arguments) {
    const std::unique_ptr<Command> command = entry.make();
    Options options(arguments[0]);
    command->Declare(options);
    CLI::App app(entry.summary, std::string("wend ") + entry.name);
    app.allow_extras();
    app.allow_windows_style_options(false);
    for (const Option& option : options.List()) AddOption(app, options, option);
    try {
        // CLI11 takes them last to first.
        app.parse(std::vector(arguments.rbegin(), arguments.rend() - 2));
    } catch (const CLI::CallForHelp&) {
        Print(app.help());
        return kExitDone;
    } catch (const CLI::ParseError& fault) {
        RefuseExtras(app, options);
        detail::Refuse({}, std::string(fault.what()) + "; see wend " + entry.name + " --help");
    }
    RefuseExtras(app, options);
    return command->Run();
}

std::string Overview() {
    std::string text =
        "Navigation meshes, paths and bots, from the command line.\nUsage: wend COMMAND [OPTIONS]\n\n";
    for (const CommandEntry& entry : kCommands) text += "  " + PadRight(entry.name, 8) + entry.summary + "\n";
    return text +
           "\n'wend COMMAND --help' lists a command's options, and 'wend --version' gives the version.\n";
}

int Dispatch(std::span<const std::string> arguments) {
    const std::string first = arguments.size() > 1 ? arguments[1] : "";
    if (first == "--help" || first == "-h" || first == "help" || first == "--version") {
        Print(first == "--version" ? "wend " WEND_VERSION "\n" : Overview());
        return kExitDone;
    }
    std::vector<std::string> names;
    for (const CommandEntry& entry : kCommands) {
        if (first == entry.name) return RunCommand(entry, arguments);
        names.emplace_back(entry.name);
    }
    if (first.empty()) detail::Refuse({}, "a command is needed; see wend --help");
    detail::Refuse({}, "unknown command " + detail::Quoted(first) + detail::SuggestNames(first, names));
}

}  // namespace
}  // namespace wend::cli

int main(int argc, char** argv) {
    using namespace wend::cli;
#ifdef SIGXFSZ
    // A write beyond the file size limit then fails like any other, and its partial file is removed.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
#endif
    try {
        PrepareStreams();
        CleanUpWhenInterrupted();
        const int status = Dispatch(ReadArguments(argc, argv));
        FlushOutput();
        return status;
    } catch (const std::bad_alloc&) {
        Complain("there is not enough memory for this input");
    } catch (const std::exception& fault) {
        Complain(fault.what());
    }
    return kExitBadInput;
}
