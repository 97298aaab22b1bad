#include "bench/sweep/options.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <stdexcept>

namespace wend::test::oracle {
namespace {

std::size_t ParseNumber(const std::string& word) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || *end != '\0') throw std::invalid_argument("not a whole number: " + word);
    return number;
}

std::size_t ParseName(const std::string& word, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) throw std::invalid_argument("unknown name: " + word);
    return static_cast<std::size_t>(found - names.begin());
}

void SetValue(Options& options, const std::string& flag, const std::string& value) {
    if (flag == "--trips") {
        options.trips = ParseNumber(value);
    } else if (flag == "--family") {
        options.family = static_cast<Family>(ParseName(value, kFamilyNames));
    } else if (flag == "--seed") {
        const std::size_t colon = value.find(':');
        options.seed = ParseNumber(value.substr(0, colon));
        if (colon != std::string::npos) options.trip = ParseNumber(value.substr(colon + 1));
    } else if (flag == "--query") {
        options.query = static_cast<QueryKind>(ParseName(value, kQueryNames));
    } else if (flag == "--cache") {
        options.cache = value;
    } else {
        throw std::invalid_argument("unknown option: " + flag);
    }
}

}  // namespace

Options ParseOptions(std::span<char*> words) {
    Options options;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string flag = words[index];
        if (flag == "--verbose") {
            options.isVerbose = true;
        } else if (flag == "--thorough") {
            options.thoroughness = {.piecesPerEdge = 16, .rounds = 3, .rivalsPerRound = 30, .margin = 0.12};
        } else if (flag == "--help") {
            options.wantsHelp = true;
        } else if (++index < words.size()) {
            SetValue(options, flag, words[index]);
        } else {
            throw std::invalid_argument("unknown option, or no value: " + flag);
        }
    }
    return options;
}

void PrintUsage() {
    std::fputs(R"(usage: wend_sweep [OPTION...]
Judges Wend's routes on seeded worlds against the oracle.

  --trips N      How many in all, shared among the families. A world has 20. The default is 2600
  --family NAME  Only this family
  --seed S       The first world's seed. S:T runs only trip T of that world
  --query KIND   path (the default), multi, range or flow
  --cache FILE   Keeps the oracle's costs between runs
  --thorough     Makes the oracle try much harder, to check it
  --verbose      Prints the rules, and both routes of each trip

Columns:
  mean% worst%   The excess of the path's cost along the ground over the oracle's
  under%         The most that a path was cheaper than the oracle's route
  stated%        The worst gap between a path's own cost and its cost along the ground
  quoted%        The worst gap between the query's cost, such as GetCostAt(), and the oracle's
  height         The furthest above or below the ground, in metres
  reach          Trips for which only one side found a route
  off            Paths that leave allowed ground or make a forbidden transition
  rays           Paths with an edge that fails its ray, or costs something else
  >ray           Paths that are dearer than their clear straight ray
  idle           Paths with a needless point on level ground
  seed:trip      The worst excess, then a case of each other measure that is out of bounds

Families:)",
               stdout);
    for (const std::string_view name : kFamilyNames) std::printf(" %s", std::string(name).c_str());
    std::puts("");
}

}  // namespace wend::test::oracle
