#include "navdata/meshing/cut.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/outline_shape.h"
#include "navdata/meshing/piece_index.h"
#include "navdata/meshing/rounding.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// Each triangle once, where it came last. A stack of them is worked off just as it would be with the repeats.
Vector<std::uint32_t> WithoutRepeats(std::span<const std::uint32_t> triangles, Vector<bool>& isSeen) {
    Vector<std::uint32_t> distinct;
    distinct.reserve(triangles.size());
    for (const std::uint32_t triangle : std::views::reverse(triangles)) {
        if (triangle >= isSeen.size()) isSeen.resize(std::size_t{2} * triangle + 64);
        if (!isSeen[triangle]) distinct.push_back(triangle);
        isSeen[triangle] = true;
    }
    for (const std::uint32_t triangle : distinct) isSeen[triangle] = false;
    std::ranges::reverse(distinct);
    return distinct;
}

// Makes one prism's outline, bottom and top into edges of the mesh, which is sound after every step.
class PrismCutter {
public:
    PrismCutter(WorkMesh& mesh, PieceIndex& index, const LatticePrism& prism, Vector<bool>& isSeen)
        : mesh_(mesh), editor_(mesh), index_(index), prism_(prism), shape_(prism.outline), isSeen_(isSeen) {}

    // Calls `treat(triangle)` for those inside. Returns how many changes it made.
    std::size_t Cut(FunctionRef<void(std::uint32_t)> treat) {
        if (index_.Find(shape_.Bounds(), prism_.bounds).empty()) return 0;
        for (std::size_t corner = 0; corner < shape_.CornerCount(); ++corner) InsertCorner(corner);
        for (std::size_t side = 0; side < shape_.CornerCount(); ++side) {
            if (mayHaveMovedWall_) {
                // A wall that is led through a rounded point may take in a corner that was just beyond it.
                InsertCorner(side);
                InsertCorner(side + 1);
            }
            InsertSide(side);
        }
        // Contours split free edges too, so those must first be the same whatever the order of the steps.
        editor_.RestoreDelaunay(ChangedSince(0));
        const std::size_t evened = editor_.Changed().size();
        Vector<std::uint32_t> inside = FindInsideOutline();
        for (const float level : {prism_.bottom, prism_.top}) {
            if (CutContour(inside, level)) inside = FindInsideOutline();
        }
        for (const std::uint32_t triangle : inside) {
            if (IsInHeightRange(triangle)) treat(triangle);
        }
        editor_.RestoreDelaunay(ChangedSince(evened));
        CatchUpIndex();
        return editor_.Changed().size();
    }

    // For an outline of two corners.
    void CutFirstSide() {
        InsertCorner(0);
        InsertCorner(1);
        InsertSide(0);
        editor_.RestoreDelaunay(ChangedSince(0));
        CatchUpIndex();
    }

private:
    Vector<std::uint32_t> ChangedSince(std::size_t count) {
        return WithoutRepeats(std::span(editor_.Changed()).subspan(count), isSeen_);
    }

    void CatchUpIndex() {
        constexpr std::size_t kFewChanges = 4;
        const auto changed = std::span(editor_.Changed()).subspan(indexed_);
        if (changed.size() <= kFewChanges) {
            index_.Update(changed);
        } else {
            index_.Update(ChangedSince(indexed_));
        }
        indexed_ = editor_.Changed().size();
    }

    Vector<std::uint32_t> FindNear(Point from, Point to) {
        CatchUpIndex();
        return index_.FindNear(from, to, shape_.Reach(), prism_.bounds);
    }

    template <class Test>
    [[nodiscard]] std::uint32_t FindEdge(std::uint32_t triangle, const Test& test) const {
        if (mesh_.triangles[triangle].IsRemoved()) return kNone;
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (test(edge)) return edge;
        }
        return kNone;
    }

    // Calls `step` with each triangle of `pending` and with each that a step changes.
    template <class Step>
    void WorkThrough(Vector<std::uint32_t> pending, const Step& step) {
        // Mending a fold can undo a step, so there is no proof that this ends by itself.
        std::size_t stepsLeft = 4096 + 256 * pending.size();
        while (!pending.empty() && stepsLeft-- > 0) {
            const std::uint32_t triangle = pending.back();
            pending.pop_back();
            if (!index_.FaceReaches(triangle, prism_.bounds)) continue;
            const auto known = static_cast<std::ptrdiff_t>(editor_.Changed().size());
            step(triangle);
            pending.insert(pending.end(), editor_.Changed().begin() + known, editor_.Changed().end());
        }
    }

    void SplitAt(std::uint32_t edge, Point point) {
        const bool wasWall = mesh_.IsWall(edge);
        const bool mended = editor_.SplitEdgeAndMend(edge, point, HeightOnEdge(mesh_, edge, point));
        mayHaveMovedWall_ = mayHaveMovedWall_ || wasWall || mended;
    }

    // A corner that all but touches a wall or a border goes on it, which leaves no gap to slip through.
    [[nodiscard]] bool ShouldBendTo(std::uint32_t edge, std::size_t corner) const {
        const Point point = shape_.Corner(corner);
        const Point from = mesh_.FromPoint(edge);
        const Point to = mesh_.ToPoint(edge);
        const std::uint32_t twin = mesh_.Twin(edge);
        const bool isBorder = twin == kNone || mesh_.triangles[twin / 3].tag != mesh_.triangles[edge / 3].tag;
        if (!IsWithin(isBorder ? shape_.Reach() : kRoundingError, from, to, point)) return false;
        if (Dot(to - from, point - from) <= 0 || Dot(from - to, point - to) <= 0) return false;
        if (twin == kNone && Orient(from, to, point) < 0) return false;
        return !IsFreeEdge(mesh_, edge) && !shape_.IsAtCorner(corner, from) && !shape_.IsAtCorner(corner, to);
    }

    void InsertCorner(std::size_t corner) {
        const Point point = shape_.Corner(corner);
        Vector<std::uint32_t> nearby = FindNear(point, point);
        const auto findBend = [&](std::uint32_t triangle) {
            return FindEdge(triangle, [&](std::uint32_t e) { return ShouldBendTo(e, corner); });
        };
        if (std::ranges::any_of(nearby,
                                [&](std::uint32_t triangle) { return findBend(triangle) != kNone; })) {
            WorkThrough(std::move(nearby), [&](std::uint32_t triangle) {
                if (const std::uint32_t edge = findBend(triangle); edge != kNone) SplitAt(edge, point);
            });
            nearby = FindNear(point, point);
        }
        const auto side = [&](std::uint32_t e) {
            return Orient(mesh_.FromPoint(e), mesh_.ToPoint(e), point);
        };
        const auto rulesOut = [&](std::uint32_t e) {
            return side(e) < 0 || shape_.IsAtCorner(corner, mesh_.FromPoint(e));
        };
        WorkThrough(std::move(nearby), [&](std::uint32_t triangle) {
            if (FindEdge(triangle, rulesOut) != kNone) return;
            const std::uint32_t edge = FindEdge(triangle, [&](std::uint32_t e) { return side(e) == 0; });
            if (edge != kNone) {
                SplitAt(edge, point);
            } else {
                editor_.SplitTriangle(triangle, point);
            }
        });
    }

    [[nodiscard]] bool CrossesSide(std::size_t side, Point a, Point b) const {
        const Point from = shape_.Corner(side);
        const Point to = shape_.Corner(side + 1);
        return Separates(from, to, a, b) && Separates(a, b, from, to) && !shape_.IsOnSide(side, a) &&
               !shape_.IsOnSide(side, b);
    }

    [[nodiscard]] Point CrossingPoint(std::size_t side, std::uint32_t edge) const {
        const Point from = shape_.Corner(side);
        const Point to = shape_.Corner(side + 1);
        const auto crossing = [&](Point a, Point b) {
            const auto before = static_cast<double>(Orient(a, b, from));
            return PointAlong(from, to, before / (before - static_cast<double>(Orient(a, b, to))));
        };
        const Point a = mesh_.FromPoint(edge);
        const Point b = mesh_.ToPoint(edge);
        if (mesh_.Line(edge) != kNone) {
            const WorkLine& line = mesh_.lines[mesh_.Line(edge)];
            if (Separates(line.from, line.to, from, to)) {
                const Point point = crossing(line.from, line.to);
                const bool between = Dot(b - a, point - a) > 0 && Dot(a - b, point - b) > 0;
                if (between && IsWithin(2 * kRoundingError, a, b, point)) return point;
            }
        }
        return crossing(a, b);
    }

    // Whether a triangle has corners on both sides of a line. Most that are near a side do not.
    [[nodiscard]] bool Straddles(std::uint32_t triangle, Point from, Point to) const {
        if (mesh_.triangles[triangle].IsRemoved()) return false;
        bool isLeft = false;
        bool isRight = false;
        for (const std::uint32_t vertex : mesh_.triangles[triangle].vertex) {
            const std::int64_t side = Orient(from, to, mesh_.vertices[vertex].plan);
            isLeft = isLeft || side > 0;
            isRight = isRight || side < 0;
        }
        return isLeft && isRight;
    }

    // Every step removes a crossing: edges that must stay are split, and free ones are flipped away.
    void InsertSide(std::size_t side) {
        const auto crosses = [&](std::uint32_t e) {
            return CrossesSide(side, mesh_.FromPoint(e), mesh_.ToPoint(e));
        };
        const auto mustSplit = [&](std::uint32_t e) { return crosses(e) && !IsFreeEdge(mesh_, e); };
        const auto flipsAway = [&](std::uint32_t e) {
            return crosses(e) && IsFreeEdge(mesh_, e) && CanFlip(mesh_, e) &&
                   !CrossesSide(side, mesh_.ApexPoint(e), mesh_.ApexPoint(mesh_.Twin(e)));
        };
        const Point from = shape_.Corner(side);
        const Point to = shape_.Corner(side + 1);
        Vector<std::uint32_t> nearby = FindNear(from, to);
        const auto isCrossed = [&](std::uint32_t triangle) {
            return Straddles(triangle, from, to) && FindEdge(triangle, crosses) != kNone;
        };
        for (const bool lastResort : {false, true}) {
            if (std::ranges::none_of(nearby, isCrossed)) break;
            WorkThrough(std::move(nearby), [&](std::uint32_t triangle) {
                if (!isCrossed(triangle)) return;
                if (const std::uint32_t edge = FindEdge(triangle, flipsAway); edge != kNone) {
                    editor_.Flip(edge);
                    return;
                }
                const std::uint32_t edge =
                    lastResort ? FindEdge(triangle, crosses) : FindEdge(triangle, mustSplit);
                if (edge != kNone) SplitAt(edge, CrossingPoint(side, edge));
            });
            nearby = FindNear(from, to);
        }
        const std::uint32_t line = editor_.AddLine(from, to);
        const PlanBox around = PlanBox::Between(from, to).Grown(shape_.Reach());
        const auto isAround = [&](Point point) { return around.Overlaps({point, point}); };
        for (const std::uint32_t triangle : nearby) {
            for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                const Point a = mesh_.FromPoint(edge);
                const Point b = mesh_.ToPoint(edge);
                if (isAround(a) && isAround(b) && IsFreeEdge(mesh_, edge) && shape_.IsOnSide(side, a) &&
                    shape_.IsOnSide(side, b)) {
                    editor_.SetLine(edge, line);
                }
            }
        }
    }

    Vector<std::uint32_t> FindInsideOutline() {
        CatchUpIndex();
        Vector<std::uint32_t> inside = index_.Find(shape_.Bounds().Grown(shape_.Reach()), prism_.bounds);
        std::erase_if(inside, [&](std::uint32_t triangle) { return !shape_.Holds(mesh_, triangle); });
        return inside;
    }

    // Splits the edges that climb through a height. False if there were none.
    bool CutContour(const Vector<std::uint32_t>& inside, float level) {
        const auto crossing = [&](std::uint32_t edge) {
            const double from = double{mesh_.vertices[mesh_.From(edge)].y} - level;
            const double to = double{mesh_.vertices[mesh_.To(edge)].y} - level;
            if (std::min(from, to) >= -kHeightSlack || std::max(from, to) <= kHeightSlack) {
                return mesh_.FromPoint(edge);
            }
            return editor_.PointOnEdge(edge, from / (from - to));
        };
        const auto climbsThrough = [&](std::uint32_t edge) {
            const Point point = crossing(edge);
            return point != mesh_.FromPoint(edge) && point != mesh_.ToPoint(edge);
        };
        const std::size_t known = editor_.Changed().size();
        WorkThrough(inside, [&](std::uint32_t triangle) {
            const std::uint32_t edge = FindEdge(triangle, climbsThrough);
            if (edge != kNone && shape_.Holds(mesh_, triangle))
                editor_.SplitEdgeAndMend(edge, crossing(edge), level);
        });
        return editor_.Changed().size() != known;
    }

    [[nodiscard]] bool IsInHeightRange(std::uint32_t triangle) const {
        double sum = 0;
        for (const std::uint32_t vertex : mesh_.triangles[triangle].vertex) sum += mesh_.vertices[vertex].y;
        return sum / 3 >= prism_.bounds.min.y && sum / 3 <= prism_.bounds.max.y;
    }

    WorkMesh& mesh_;
    MeshEditor editor_;
    PieceIndex& index_;
    const LatticePrism& prism_;
    OutlineShape shape_;
    Vector<bool>& isSeen_;  // By triangle, and all false between uses.
    bool mayHaveMovedWall_ = false;
    std::size_t indexed_ = 0;  // How many of the editor's changes the index knows of.
};

}  // namespace

void CutPrisms(WorkMesh& mesh, std::span<const PrismCut> cuts) {
    CutPrisms(mesh, cuts, [](std::uint32_t /*before*/, const PrismCut& cut) { return cut.tag; });
}

void CutPrisms(WorkMesh& mesh, std::span<const PrismCut> cuts, Retag retag) {
    if (cuts.empty()) return;
    Box3f area;
    for (const PrismCut& cut : cuts) area.Include(cut.prism->bounds);
    PieceIndex index(mesh, area);
    Vector<bool> isSeen;
    for (const PrismCut& cut : cuts) {
        PrismCutter(mesh, index, *cut.prism, isSeen).Cut([&](std::uint32_t triangle) {
            if (cut.tag == kHoleTag) {
                mesh.Remove(triangle);
            } else {
                mesh.triangles[triangle].tag = retag(mesh.triangles[triangle].tag, cut);
            }
        });
    }
}

HoleCutter::HoleCutter(WorkMesh& mesh)
    : mesh_(&mesh),
      index_(mesh,
             {{-kMaxCoordinate, -HUGE_VALF, -kMaxCoordinate}, {kMaxCoordinate, HUGE_VALF, kMaxCoordinate}}) {}

std::size_t HoleCutter::Cut(const LatticePrism& prism, FaceFilter mayGo) {
    return PrismCutter(*mesh_, index_, prism, isSeen_).Cut([&](std::uint32_t triangle) {
        if (mayGo(mesh_->triangles[triangle].source)) mesh_->Remove(triangle);
    });
}

void CutSegments(WorkMesh& mesh, std::span<const SegmentCut> cuts) {
    Vector<LatticePrism> prisms;
    Box3f area;
    for (const SegmentCut& cut : cuts) {
        if (cut.from == cut.to) continue;
        area.Include(prisms.emplace_back(Vector<Point>{cut.from, cut.to}, cut.bottom, cut.top).bounds);
    }
    if (prisms.empty()) return;
    PieceIndex index(mesh, area);
    Vector<bool> isSeen;
    for (const LatticePrism& prism : prisms) PrismCutter(mesh, index, prism, isSeen).CutFirstSide();
}

}  // namespace wend::detail
