#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace wend::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitAnsweredNo = 1;
inline constexpr int kExitBadInput = 2;

/// One thing that a command takes. Only main.cpp knows the library that parses them.
struct Option {
    enum class Kind : unsigned char { Required, Optional, Repeated, Flag };

    Kind kind = Kind::Optional;
    std::string names;      ///< "--radius", "-o,--output", or "LEVEL" for a positional argument.
    std::string valueName;  ///< What the help calls its value.
    std::string help;
    std::function<void(const std::string& value)> take;  ///< Called for each value given. It may refuse.
};

/// Collects the options of a command, each with the variable that it sets.
class Options {
public:
    /// One use of an option on the command line.
    struct Given {
        std::string name;  ///< "--output" or "LEVEL".
        std::optional<std::string> value;
    };

    /// `program` is the first word of the command line.
    explicit Options(std::string program) : program_(std::move(program)) {}

    void Add(Option option) { list_.push_back(std::move(option)); }
    void Required(std::string names, std::string help, std::string& value);
    void Text(std::string name, std::string valueName, std::string help, std::optional<std::string>& value);
    void Repeated(std::string name, std::string valueName, std::string help,
                  std::vector<std::string>& values);
    void Flag(std::string name, std::string help, bool& value);
    /// A finite number that is not negative.
    void Number(const std::string& name, std::string valueName, std::string help,
                std::optional<float>& value);
    /// `--encoding`, for the file that `whose` names in the help.
    void Encoding(const std::string& whose, std::optional<std::string>& value);
    /// `--threads`. Zero is one a core.
    void Threads(std::string help, unsigned& value);

    [[nodiscard]] const std::vector<Option>& List() const { return list_; }
    /// Hands a value to one of List(), and notes it.
    void Take(const Option& option, const std::string& value);
    [[nodiscard]] const std::vector<Given>& ListGiven() const { return given_; }
    [[nodiscard]] const std::string& GetProgram() const { return program_; }

private:
    std::string program_;
    std::vector<Given> given_;
    std::vector<Option> list_;
};

/// One of the program's commands. It reports bad usage or input with detail::Refuse().
class Command {
public:
    virtual ~Command() = default;

    virtual void Declare(Options& options) = 0;
    /// Returns the exit status.
    virtual int Run() = 0;
};

std::unique_ptr<Command> MakeBakeCommand();
std::unique_ptr<Command> MakeImportCommand();
std::unique_ptr<Command> MakeExportCommand();
std::unique_ptr<Command> MakeInfoCommand();
std::unique_ptr<Command> MakePathCommand();
std::unique_ptr<Command> MakeRayCommand();
std::unique_ptr<Command> MakeRunCommand();
std::unique_ptr<Command> MakeViewCommand();

/// The numbers in "1,2.5,-3", each within Wend's range. A refusal names the flag and the `form` it takes.
std::vector<float> ParseCoordinates(const std::string& flag, const std::string& text, const std::string& form,
                                    std::size_t leastCount, std::size_t mostCount);

}  // namespace wend::cli
