#include "routing/curves/curve_writer.h"

#include "walk/move_on_mesh.h"

namespace wend::detail {
namespace {

/// A straight on hills is looked at this often, and gets a point wherever its slope changes by this much.
constexpr double kHeightSpacing = 0.75;
constexpr double kSlopeChange = 0.005;

class CurveWriter {
public:
    CurveWriter(CarSweep& sweep, const CarPlace& start, Curve& curve)
        : sweep_(sweep),
          rules_(sweep.GetSetup().rules),
          curve_(curve),
          place_(start),
          pending_(PointHere()) {}

    void Add(const CarArc& arc) {
        int parts = sweep_.GetSetup().chassis.ChordsOf(arc);
        if (rules_.mesh != nullptr && !Live(*rules_.mesh).IsLevel())
            parts = std::max(parts, static_cast<int>(std::ceil(arc.Metres() / kHeightSpacing)));
        // A bot compares costs from point to point, so those must not be far apart where they may vary.
        if (rules_.logic->kind != LogicKind::Simple)
            parts = std::max(parts, static_cast<int>(std::ceil(arc.Metres() / longest_)));
        for (int part = 0; part < parts; ++part)
            AddChord(arc.Part(1.0 / parts), part > 0 && arc.curvature == 0);
    }

    void Finish() {
        CurvePoint last = PointHere();
        last.isReverse = pending_.isReverse;
        curve_.Append(pending_);
        curve_.Append(last);
    }

private:
    [[nodiscard]] CurvePoint PointHere() const {
        CurvePoint point{place_.pose.position.At(place_.y), place_.pose.facing.Narrow(), distance_};
        if (rules_.mesh == nullptr) return point;
        const Point plan = place_.pose.position.Lattice();
        point.triangle =
            rules_.mesh->IdOf(LocateInFace(*rules_.mesh, rules_.Layer(), place_.face, plan).triangle);
        return point;
    }

    /// The search has judged the arc. A graze that these chords judge otherwise must not end it.
    double DriveOn(const CarArc& chord) {
        const CarPlace before = place_;
        CarFare fare;
        if (sweep_.Drive(place_, chord, fare)) return fare.cost;
        const CarPose pose = After(before.pose, chord);
        const MoveEnd end = MoveOnMesh(rules_, {before.face, before.pose.position, pose.position});
        place_ =
            sweep_.Stand(pose, LocateInFace(*rules_.mesh, rules_.Layer(), end.face, end.position.Lattice()));
        const float multiplier = rules_.FaceCost(end.face);
        return chord.Metres() * (IsUsable(multiplier) ? multiplier : 1);
    }

    void AddChord(const CarArc& chord, bool mayJoinLast) {
        const CurvePoint start = PointHere();
        const double cost = DriveOn(chord);
        const double slope = (place_.y - start.position.y) / chord.Metres();
        const bool isFull = rules_.logic->kind != LogicKind::Simple &&
                            distance_ + chord.Metres() - pending_.distance > longest_;
        if (!mayJoinLast || isFull || std::fabs(slope - slope_) > kSlopeChange) {
            if (distance_ > 0) curve_.Append(pending_);
            pending_ = start;
            pending_.curvature = static_cast<float>(chord.curvature);
            pending_.isReverse = chord.IsReverse();
            slope_ = slope;
        }
        pending_.cost += static_cast<float>(cost);
        distance_ += chord.Metres();
    }

    CarSweep& sweep_;
    const Rules& rules_;
    Curve& curve_;
    CarPlace place_;
    double longest_ = std::max(2 * sweep_.GetSetup().chassis.turnRadius, 4 * kHeightSpacing);
    double distance_ = 0;
    double slope_ = 0;
    CurvePoint pending_;  ///< The last point so far, whose arc may yet grow.
};

}  // namespace

void WriteCurve(CarSweep& sweep, const CarPlace& start, std::span<const CarArc> arcs, Curve& curve) {
    CarSweep::Setup bare = sweep.GetSetup();
    bare.obstacles = {};
    sweep.Resume(bare);
    curve.Clear();
    CurveWriter writer(sweep, start, curve);
    for (const CarArc& arc : arcs) writer.Add(arc);
    writer.Finish();
}

}  // namespace wend::detail
