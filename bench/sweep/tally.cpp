#include "bench/sweep/tally.h"

#include <algorithm>
#include <cstdio>

namespace wend::test::oracle {

void Tally::Worst::Add(double other, const std::string& otherPlace) {
    if (other > value) *this = {other, otherPlace};
}

void Tally::Count::Add(bool counts, const std::string& otherPlace) {
    if (counts && value++ == 0) place = otherPlace;
}

void Tally::PrintHeading() {
    std::puts(
        "family          tol    trips  mean%  worst% under%  >2% >0.5% stated% quoted% height reach  off "
        "rays "
        ">ray idle       us  seed:trip");
}

void Tally::Add(const Verdict& verdict, double seconds, const std::string& place) {
    ++trips_;
    seconds_ += seconds;
    reach_.Add(verdict.disagreesOnReach, place);
    offGround_.Add(verdict.leavesGround, place);
    if (!verdict.isScored) return;
    ++scored_;
    excessSum_ += verdict.excess;
    overTwoPercent_ += verdict.excess > 0.02 ? 1 : 0;
    overHalfPercent_ += verdict.excess > 0.005 ? 1 : 0;
    excess_.Add(verdict.excess, place);
    saving_.Add(-verdict.excess, place);
    statedGap_.Add(verdict.statedGap, place);
    quotedGap_.Add(verdict.quotedGap, place);
    heightGap_.Add(verdict.heightGap, place);
    failedRays_.Add(verdict.failedRays > 0, place);
    overRay_.Add(verdict.excessOverRay > 1e-4, place);
    needless_.Add(verdict.needlessPoints > 0, place);
}

void Tally::Print(const std::string& name, const std::string& setting) const {
    std::string places = excess_.place;
    const auto note = [&](const char* measure, const auto& record, double bound) {
        if (record.value > bound) places += std::string(" ") + measure + "=" + record.place;
    };
    note("under", saving_, 0.001);
    note("stated", statedGap_, 0.003);
    note("quoted", quotedGap_, 0.02);
    note("height", heightGap_, AgentShape{}.climb);
    note("reach", reach_, 0);
    note("off", offGround_, 0);
    note("rays", failedRays_, 0);
    note(">ray", overRay_, 0);
    note("idle", needless_, 0);
    std::printf("%-15s %-5s %6d %6.3f %7.3f %6.3f %4d %5d %7.3f %7.3f %6.2f %5d %4d %4d %4d %4d %8.1f  %s\n",
                name.c_str(), setting.c_str(), trips_, 100 * excessSum_ / std::max(scored_, 1),
                100 * excess_.value, 100 * saving_.value, overTwoPercent_, overHalfPercent_,
                100 * statedGap_.value, 100 * quotedGap_.value, heightGap_.value, reach_.value,
                offGround_.value, failedRays_.value, overRay_.value, needless_.value,
                1e6 * seconds_ / std::max(trips_, 1), places.c_str());
    std::fflush(stdout);
}

}  // namespace wend::test::oracle
