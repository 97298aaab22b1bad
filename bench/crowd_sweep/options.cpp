#include "bench/crowd_sweep/options.h"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace wend::test::passages {
namespace {

template <class Number>
Number Parse(const std::string& word) {
    Number number{};
    std::istringstream in(word);
    if (word.starts_with('-') || !(in >> number) || !in.eof())
        throw std::invalid_argument("not a number that fits here: " + word);
    return number;
}

std::vector<double> ParseTimes(const std::string& list) {
    std::vector<double> times;
    std::istringstream in(list);
    for (std::string word; std::getline(in, word, ',');) times.push_back(Parse<double>(word));
    std::ranges::sort(times);
    return times;
}

Closeup ParseCloseup(const std::string& word) {
    const std::size_t comma = word.find(',');
    Closeup closeup{.bot = Parse<std::size_t>(word.substr(0, comma))};
    if (comma != std::string::npos) closeup.metres = std::max(Parse<float>(word.substr(comma + 1)), 1.0F);
    return closeup;
}

Kind ParseKind(const std::string& word) {
    for (std::size_t kind = 0; kind < kKindNames.size(); ++kind) {
        if (kKindNames[kind] == word) return static_cast<Kind>(kind);
    }
    throw std::invalid_argument("unknown kind: " + word);
}

bool TakeValue(Options& options, const std::string& flag, const std::string& value) {
    const auto take = [&](const char* name, auto& field, const auto& parse) {
        if (flag == name) field = parse(value);
        return flag == name;
    };
    const std::identity text;
    return take("--first", options.first, Parse<std::uint64_t>) ||
           take("--count", options.count, Parse<std::uint64_t>) || take("--kind", options.kind, ParseKind) ||
           take("--seed", options.seed, Parse<std::uint64_t>) || take("--level", options.level, text) ||
           take("--bots", options.bots, Parse<std::size_t>) ||
           take("--unit", options.metresPerUnit, Parse<float>) ||
           take("--limit", options.secondsAllowed, Parse<double>) || take("--svg", options.svg, text) ||
           take("--at", options.times, ParseTimes) || take("--near", options.closeup, ParseCloseup);
}

}  // namespace

const char* const kUsage = R"(usage: wend_crowd_sweep [OPTION...]
Sends seeded crowds through narrow passages, and prints each layout that fails. A layout holds if all arrive in
time and stand where they say, with at most 0.3 reversals a second and 20% overlap. Exits with 1 if any fails.

  --first N          The first seed. The default is 0
  --count N          How many seeds. The default is 2000
  --kind NAME        Of those, only the seeds of one kind, as named in the summary
  --verbose          Prints the layouts that hold too
  --seed N           Only this layout. With --level, the seed of the crowd
  --level FILE       Bakes a level with the default settings, and scatters bots over it
  --bots N           How many, as far as there is room. The default is 300
  --unit METRES      The level's unit. The default is 1, but 0.1 for pandora.obj and 4 for tower-big.glb
  --limit SECONDS    Replaces the time that each layout allows
  --svg FILE         Draws the layout of --seed or --level at its end
  --at T[,T...]      Draws it at these times instead. One after the end draws the end
  --near BOT[,M]     Draws only the M metres around this bot, on its storey. The default is 12
)";

Options ParseOptions(std::span<char*> words) {
    Options options;
    for (auto word = words.begin(); word != words.end(); ++word) {
        const std::string flag = *word;
        if (flag == "--help") {
            options.wantsHelp = true;
        } else if (flag == "--verbose") {
            options.isVerbose = true;
        } else if (word + 1 != words.end() && TakeValue(options, flag, word[1])) {
            ++word;
        } else {
            throw std::invalid_argument("unknown option, or no value: " + flag);
        }
    }
    if (!options.svg.empty() && !options.seed && options.level.empty())
        throw std::invalid_argument("--svg needs --seed or --level");
    return options;
}

}  // namespace wend::test::passages
