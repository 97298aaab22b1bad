#include "walk/sliding.h"
#include "wend/core/detail/arithmetic.h"

#include <algorithm>
#include <utility>

namespace wend::detail {
namespace {

constexpr double kSquaredSmoothing = 0.01;
constexpr int kMostIterations = 40;

}  // namespace

void SlidingSolver::Solve(std::span<Slider> chain, double precision) {
    terms_.assign(chain.size(), {});
    double cost = Measure(chain);
    // Starting short of the true directions damps the first steps, where Newton's method would overshoot.
    for (Term& term : terms_) term.dual = term.unit * 0.7;
    bool isDamped = false;
    for (int iteration = 0; iteration < kMostIterations; ++iteration) {
        FindStep(chain);
        const double moved = Move(chain, 1);
        if (moved <= precision && (iteration > 0 || moved <= precision / 16)) return;
        UpdateDuals(chain);
        double trial = Measure(chain);
        for (const double share : {0.3, 0.09, 0.027}) {
            if (trial <= cost) break;
            Move(chain, share);
            trial = Measure(chain);
        }
        if (trial <= cost) {
            cost = trial;
            isDamped = false;
            continue;
        }
        // With no duals the step is that of reweighted least squares, which is short but safe.
        Move(chain, 0);
        if (std::exchange(isDamped, true)) return;
        Measure(chain);
        for (Term& term : terms_) term.dual = {};
    }
}

double SlidingSolver::Measure(std::span<const Slider> chain) {
    double cost = 0;
    for (std::size_t index = 0; index + 1 < chain.size(); ++index) {
        const Vec2d edge = chain[index + 1].Position() - chain[index].Position();
        const double length = Sqrt(Dot(edge, edge) + kSquaredSmoothing);
        terms_[index].inverseLength = 1 / length;
        terms_[index].unit = edge * terms_[index].inverseLength;
        cost += chain[index].multiplier * length;
    }
    return cost;
}

void SlidingSolver::FindStep(std::span<const Slider> chain) {
    const std::size_t last = chain.size() - 1;
    terms_[0].gradient = terms_[0].diagonal = 0;
    for (std::size_t index = 0; index < last; ++index) {
        Term& term = terms_[index];
        const Vec2d here = chain[index].direction;
        const Vec2d there = chain[index + 1].direction;
        const double multiplier = chain[index].multiplier;
        const double stiffness = multiplier * term.inverseLength;
        const double unitHere = Dot(term.unit, here);
        const double unitThere = Dot(term.unit, there);
        const double dualHere = Dot(term.dual, here);
        const double dualThere = Dot(term.dual, there);
        constexpr double kOne = 1 + 1e-7;  // Keeps the system definite where an edge runs along its rails.
        term.gradient -= multiplier * unitHere;
        term.diagonal += stiffness * (kOne - unitHere * dualHere);
        term.coupling = -stiffness * (Dot(here, there) - 0.5 * (unitHere * dualThere + dualHere * unitThere));
        terms_[index + 1].gradient = multiplier * unitThere;
        terms_[index + 1].diagonal = stiffness * (kOne - unitThere * dualThere);
    }

    for (std::size_t index = 1; index < last; ++index) {
        Term& term = terms_[index];
        const Slider& slider = chain[index];
        term.start = slider.along;
        term.step = 0;
        term.isHeld = term.gradient > 0 ? slider.along <= kEndGap : slider.along >= slider.length - kEndGap;
    }
    terms_[0].step = terms_[0].coupling = terms_[0].factor = terms_[last].step = 0;
    // The others' steps count on each point's whole step, so they are found again when one is cut short.
    do {
        Eliminate(last);
    } while (HoldOneThatRunsOff(chain));
}

/// Solves for the steps of the points that are not held.
void SlidingSolver::Eliminate(std::size_t last) {
    for (std::size_t index = 1; index < last; ++index) {
        Term& term = terms_[index];
        const Term& before = terms_[index - 1];
        term.factor = 0;
        if (term.isHeld) continue;
        const double inverse = 1 / (term.diagonal - before.coupling * before.factor);
        term.step = (-term.gradient - before.coupling * before.step) * inverse;
        term.factor = term.coupling * inverse;
    }
    for (std::size_t index = last - 1; index > 0; --index)
        terms_[index].step -= terms_[index].factor * terms_[index + 1].step;
}

/// Holds the point that would be the first to pass the end of its rail, at that end. False if there is none.
bool SlidingSolver::HoldOneThatRunsOff(std::span<const Slider> chain) {
    Term* first = nullptr;
    double share = 1;
    for (std::size_t index = 1; index + 1 < chain.size(); ++index) {
        Term& term = terms_[index];
        const double room = (term.step < 0 ? kEndGap : chain[index].length - kEndGap) - term.start;
        // A few lattice units too far do no harm, and the step is simply cut short.
        constexpr double kHarmless = 8;
        if (term.isHeld || std::fabs(term.step) <= std::fabs(room) + kHarmless || room / term.step >= share)
            continue;
        share = room / term.step;
        first = &term;
    }
    if (first == nullptr) return false;
    first->step *= share;
    first->isHeld = true;
    return true;
}

double SlidingSolver::Move(std::span<Slider> chain, double share) {
    double moved = 0;
    for (std::size_t index = 1; index + 1 < chain.size(); ++index) {
        Term& term = terms_[index];
        const double wanted = term.start + share * term.step;
        chain[index].along = std::max(kEndGap, std::min(chain[index].length - kEndGap, wanted));
        if (share == 1) term.step = chain[index].along - term.start;
        moved = std::max(moved, std::fabs(term.step));
    }
    return moved;
}

void SlidingSolver::UpdateDuals(std::span<const Slider> chain) {
    for (std::size_t index = 0; index + 1 < chain.size(); ++index) {
        Term& term = terms_[index];
        const Vec2d change =
            chain[index + 1].direction * terms_[index + 1].step - chain[index].direction * term.step;
        term.dual = term.unit + (change - term.dual * Dot(term.unit, change)) * term.inverseLength;
        if (const double square = Dot(term.dual, term.dual); square > 1)
            term.dual = term.dual * (1 / Sqrt(square));
    }
}

}  // namespace wend::detail
