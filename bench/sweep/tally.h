#pragma once

#include <cstdint>
#include <string>

#include "support/oracle/trial_verdict.h"

namespace wend::test::oracle {

/// Sums up verdicts as a row of the sweep's table.
class Tally {
public:
    static void PrintHeading();

    /// `place` names the trip as `seed:trip`.
    void Add(const Verdict& verdict, double seconds, const std::string& place);
    /// The row ends with the place of the worst excess, and of every other measure that is out of bounds.
    void Print(const std::string& name, const std::string& setting) const;

private:
    struct Worst {
        double value = 0;
        std::string place;

        void Add(double other, const std::string& otherPlace);
    };
    struct Count {
        int value = 0;
        std::string place;  ///< Of the first.

        void Add(bool counts, const std::string& otherPlace);
    };

    int trips_ = 0;
    int scored_ = 0;
    int overTwoPercent_ = 0;
    int overHalfPercent_ = 0;
    double excessSum_ = 0;
    double seconds_ = 0;
    Worst excess_;
    Worst saving_;
    Worst statedGap_;
    Worst quotedGap_;
    Worst heightGap_;
    Count reach_;
    Count offGround_;
    Count failedRays_;
    Count overRay_;
    Count needless_;
};

}  // namespace wend::test::oracle
