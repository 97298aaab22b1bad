#include "routing/field_outline.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

/// Outlines the part of one face that is within the budget.
///
/// Edges are only ever halved, until they are no longer than the step. The two sides of an edge therefore
/// look at the same points, and their pieces of the outline meet.
class FaceOutliner {
public:
    FaceOutliner(const CostField& field, const Rules& rules, std::uint32_t face, double step,
                 FunctionRef<void(Vec3f, Vec3f)> visit)
        : field_(field), rules_(rules), mesh_(*rules.mesh), face_(face), step_(step), visit_(visit) {}

    void Run() {
        const FaceLayer& layer = rules_.Layer();
        const Face& face = layer.faces[face_];
        const std::uint32_t first = rules_.IsPerTriangle() ? face_ : mesh_.firstTriangleOfPolygon[face_];
        rate_ = GreatestRate(first, first + face.edgeCount - 2);
        for (std::uint32_t triangle = first; triangle < first + face.edgeCount - 2; ++triangle)
            TraceContour(CornerAt(3 * triangle), CornerAt(3 * triangle + 1), CornerAt(3 * triangle + 2));

        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            if (IsUsable(rules_.CostAcross(face_, edge))) continue;
            const std::uint32_t neighbour = layer.edges[edge].neighbour;
            beyond_ = neighbour != kNone && field_.Has(neighbour) ? neighbour : kNone;
            TraceBorder(CornerAt(mesh_.TriangleEdge(layer, edge)),
                        CornerAt(mesh_.TriangleEdge(layer, face.Next(edge))));
            Flush();
        }
    }

private:
    enum class Extent : std::uint8_t { None, Some, All };

    [[nodiscard]] Location CornerAt(std::uint32_t edge) const {
        return {edge / 3, mesh_.triangles.edges[edge].from, mesh_.corners[edge].y};
    }
    static Location Middle(const Location& a, const Location& b) {
        return {a.triangle, {(a.plan.x + b.plan.x) >> 1, (a.plan.z + b.plan.z) >> 1}, (a.y + b.y) / 2};
    }

    [[nodiscard]] bool IsWithinBudget(std::uint32_t face, const Location& at) const {
        // Each halving may round a point a little further off the edge that it is on.
        constexpr double kDrift = 8;
        const SpreadWay way = field_.WayIn(rules_, face, at, kDrift);
        return way && way.cost <= field_.Budget();
    }
    /// Beyond a one-way border the range may go on, having come by another way.
    [[nodiscard]] bool IsIn(const Location& at) const {
        return IsWithinBudget(face_, at) && (beyond_ == kNone || !IsWithinBudget(beyond_, at));
    }

    /// The most that the cost can change in a metre of the face, in plan.
    [[nodiscard]] double GreatestRate(std::uint32_t first, std::uint32_t end) const {
        float stretch = 1;
        for (std::uint32_t edge = 3 * first; edge < 3 * end; edge += 3) {
            const Vec3f corner = mesh_.CornerPosition(edge);
            const Vec3f normal =
                Cross(mesh_.CornerPosition(edge + 1) - corner, mesh_.CornerPosition(edge + 2) - corner);
            if (normal.y != 0) stretch = std::max(stretch, Length(normal) / std::fabs(normal.y));
        }
        return double{field_.MultiplierOf(face_)} * stretch *
               SurveySlopeCosts(rules_, Sqrt(stretch * stretch - 1)).greatest;
    }

    [[nodiscard]] Extent ExtentAround(const Location& centre, double radius) const {
        const double swing = rate_ * (radius + kSlack) / kUnitsPerMetre;
        if (field_.WayIn(rules_, face_, centre, kAnySlack).cost - swing > field_.Budget())
            return Extent::None;
        return field_.WayIn(rules_, face_, centre).cost + swing <= field_.Budget() && beyond_ == kNone
                   ? Extent::All
                   : Extent::Some;
    }

    [[nodiscard]] Vec3f CrossingBetween(Location in, Location out) const {
        while (Dot(out.plan - in.plan, out.plan - in.plan) > 2) {
            const Location middle = Middle(in, out);
            (IsIn(middle) ? in : out) = middle;
        }
        return in.Position();
    }

    void TraceContour(Location a, Location b, Location c) {
        const auto span = [](const Location& p, const Location& q) {
            return Dot(q.plan - p.plan, q.plan - p.plan);
        };
        while (span(a, b) < std::max(span(b, c), span(c, a))) a = std::exchange(b, std::exchange(c, a));
        if (Norm(b.plan - a.plan) <= step_) {
            CutTriangle({a, b, c});
            return;
        }
        const Location middle = Middle(a, b);
        const double radius = std::max(Norm(a.plan - middle.plan), Norm(c.plan - middle.plan));
        if (ExtentAround(middle, radius) != Extent::Some) return;
        TraceContour(a, middle, c);
        TraceContour(middle, b, c);
    }

    void CutTriangle(const std::array<Location, 3>& corners) const {
        const std::array<bool, 3> isIn{IsIn(corners[0]), IsIn(corners[1]), IsIn(corners[2])};
        Vec3f from;
        Vec3f to;
        for (std::size_t k = 0; k < 3; ++k) {
            const std::size_t next = (k + 1) % 3;
            if (isIn[k] && !isIn[next]) from = CrossingBetween(corners[k], corners[next]);
            if (!isIn[k] && isIn[next]) to = CrossingBetween(corners[next], corners[k]);
        }
        if (from != to) visit_(from, to);
    }

    void TraceBorder(const Location& a, const Location& b) {
        const double length = Norm(b.plan - a.plan);
        if (length <= step_) {
            CutBorder(a, b);
            return;
        }
        const Location middle = Middle(a, b);
        const Extent extent = ExtentAround(middle, length / 2);
        if (extent == Extent::All) Extend(a.Position(), b.Position());
        if (extent != Extent::Some) return;
        TraceBorder(a, middle);
        TraceBorder(middle, b);
    }

    void CutBorder(const Location& a, const Location& b) {
        const bool startsIn = IsIn(a);
        const bool endsIn = IsIn(b);
        if (startsIn || endsIn)
            Extend(startsIn ? a.Position() : CrossingBetween(b, a),
                   endsIn ? b.Position() : CrossingBetween(a, b));
    }

    /// Joins the pieces of one border into as few segments as may be.
    void Extend(Vec3f from, Vec3f to) {
        if (from != runEnd_ || runStart_ == runEnd_) {
            Flush();
            runStart_ = from;
        }
        runEnd_ = to;
    }
    void Flush() {
        if (runStart_ != runEnd_) visit_(runStart_, runEnd_);
        runStart_ = runEnd_;
    }

    static constexpr double kAnySlack = 1e12;

    const CostField& field_;
    const Rules& rules_;
    const Mesh& mesh_;
    std::uint32_t face_;
    double step_;
    double rate_ = 0;
    FunctionRef<void(Vec3f, Vec3f)> visit_;
    std::uint32_t beyond_ = kNone;
    Vec3f runStart_;
    Vec3f runEnd_;
};

}  // namespace

void TraceOutline(const CostField& field, const Rules& rules, float step,
                  FunctionRef<void(Vec3f, Vec3f)> visit) {
    for (const std::uint32_t face : field.Faces())
        FaceOutliner(field, rules, face, step * kUnitsPerMetre, visit).Run();
}

}  // namespace wend::detail
