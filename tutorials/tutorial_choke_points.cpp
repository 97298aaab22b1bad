// Choke points: where must a keep's defenders stand to stop all who come from the camp?
//
// Boost.Graph answers with a minimum cut of the graph view. Each step between two triangles carries as
// much as their shared side is wide, so the cut is the shortest set of lines that bars every route. Widths
// are what make it find bridges and doors. Articulation points would name every triangle of a dead end,
// and miss two bridges side by side.
//
//    z=0 +------~~~-------#------+
//        |      ===       #      |    ~ a river, with bridges of 3 m and 4 m
//        |camp  ~~~          keep|    # a wall, with a gate of 6 m and a postern of 2 m
//        |      ===       #      |
//        |      ~~~       :      |
//   z=30 +------~~~-------#------+
//       x=0     18        40     60

#include <algorithm>
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/range/iterator_range.hpp>
#include <vector>

#include "tutorial.h"
#include "wend/graph/graph_view.h"
#include "wend/wend.h"

namespace {

struct Soldier : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag) { return !tag.Is("water"); }
};

struct Swimmer : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& /*tag*/) { return true; }
};

struct Cart : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag) {
        return !tag.Is("water") && !tag.Is("postern");
    }
};

constexpr wend::Box3f kNorthBridge{{18, -1, 4}, {24, 1, 7}};
constexpr wend::Box3f kSouthBridge{{18, -1, 19}, {24, 1, 23}};
constexpr wend::Box3f kGate{{40, -1, 10}, {41, 1, 16}};
constexpr wend::Box3f kPostern{{40, -1, 25}, {41, 1, 27}};

wend::NavData MakeValley() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {60, 0, 0}, {60, 0, 30}, {0, 0, 30}});
    const auto paint = [&](const wend::Box3f& box, const char* tag) {
        builder.PaintTag(wend::Prism::FromBox(box), tag);
    };
    paint({{0, -1, 8}, {6, 1, 22}}, "camp");
    paint({{54, -1, 8}, {60, 1, 22}}, "keep");
    paint({{18, -1, 0}, {24, 1, 30}}, "water");
    paint(kNorthBridge, "ground");
    paint(kSouthBridge, "ground");
    paint(kPostern, "postern");
    builder.CutHole(wend::Prism::FromBox({{40, -1, 0}, {41, 1, 10}}));
    builder.CutHole(wend::Prism::FromBox({{40, -1, 16}, {41, 1, 25}}));
    builder.CutHole(wend::Prism::FromBox({{40, -1, 27}, {41, 1, 30}}));
    // A hut leaves an alley of 1 m. It is the narrowest place of all, but no route depends on it.
    builder.CutHole(wend::Prism::FromBox({{29, -1, 1}, {34, 1, 6}}));
    return tutorial::Check(builder.Build());
}

struct Line {
    wend::Vec3f from;
    wend::Vec3f to;

    [[nodiscard]] float Width() const { return wend::Distance(from, to); }
};

Line SharedSide(wend::NavTriangle triangle, wend::NavTriangle neighbour) {
    unsigned side = 0;
    while (side < 2 && triangle.GetNeighbour(side) != neighbour) ++side;
    return {triangle.GetCorners()[side], triangle.GetCorners()[(side + 1) % 3]};
}

// A flow needs a way back for each step. Links and one-way borders may have none: for a level with those,
// copy the view into a boost::adjacency_list, and add the ways back with a capacity of 0.
std::uint32_t WayBack(const wend::GraphView& view, std::uint32_t edge) {
    const auto [first, last] = out_edges(target(edge, view), view);
    const auto back = std::find_if(
        first, last, [&](std::uint32_t other) { return target(other, view) == source(edge, view); });
    tutorial::Check(back != last && !view.GetLink(edge), "every step is walked, and can be walked back");
    return *back;
}

template <class Logic>
std::vector<Line> FindChokePoints(const wend::Database& database) {
    const wend::GraphView view = tutorial::Check(wend::MakeGraphView<Logic>(database));
    const auto triangleOf = [&](std::uint32_t vertex) {
        return database.GetTriangle(view.GetTriangle(vertex));
    };
    const auto lineOf = [&](std::uint32_t edge) {
        return SharedSide(triangleOf(source(edge, view)), triangleOf(target(edge, view)));
    };
    const auto vertexIn = [&](const char* tag) {
        const auto [first, last] = vertices(view);
        const auto found = std::find_if(first, last, [&](std::uint32_t vertex) {
            return triangleOf(vertex).GetNavTag().GetName() == tag;
        });
        tutorial::Check(found != last, "the policy allows the camp and the keep");
        return *found;
    };

    // Capacities are whole millimetres, which add up exactly. No line may run inside the camp or the keep,
    // so it does not matter which of their triangles the flow starts and ends in.
    constexpr long kUncuttable = 1'000'000'000;
    std::vector<long> capacity;
    std::vector<std::uint32_t> wayBack;
    for (const std::uint32_t edge : boost::make_iterator_range(edges(view))) {
        const wend::NavTag& tag = triangleOf(source(edge, view)).GetNavTag();
        const bool isInBase =
            (tag.Is("camp") || tag.Is("keep")) && tag == triangleOf(target(edge, view)).GetNavTag();
        capacity.push_back(isInBase ? kUncuttable : std::lround(1000 * lineOf(edge).Width()));
        wayBack.push_back(WayBack(view, edge));
    }

    // Vertices and edges are numbered from 0, so plain arrays serve as property maps.
    std::vector<long> spare(num_edges(view));
    std::vector<boost::default_color_type> colour(num_vertices(view));
    boost::boykov_kolmogorov_max_flow(view, capacity.data(), spare.data(), wayBack.data(), colour.data(),
                                      get(boost::vertex_index, view), vertexIn("camp"), vertexIn("keep"));

    // Black is the ground that more attackers could still reach. The cut is its rim.
    std::vector<Line> cut;
    for (const std::uint32_t edge : boost::make_iterator_range(edges(view))) {
        if (colour[source(edge, view)] == boost::black_color &&
            colour[target(edge, view)] != boost::black_color)
            cut.push_back(lineOf(edge));
    }
    return cut;
}

// Prints the lines, and checks that they span these places and nothing else.
void Report(const char* who, const std::vector<Line>& cut, const std::vector<wend::Box3f>& places) {
    std::printf("To stop %s, hold:\n", who);
    for (const Line& line : cut) {
        std::printf("  %.1f m, from (%.0f, %.0f) to (%.0f, %.0f)\n", line.Width(), line.from.x, line.from.z,
                    line.to.x, line.to.z);
    }
    tutorial::Check(cut.size() == places.size(), "there is one line for each place");
    for (const wend::Box3f& place : places) {
        const auto spans = [&](const Line& line) {
            return line.from.x == line.to.x && line.from.x >= place.min.x && line.from.x <= place.max.x &&
                   std::min(line.from.z, line.to.z) == place.min.z &&
                   std::max(line.from.z, line.to.z) == place.max.z;
        };
        tutorial::Check(std::ranges::any_of(cut, spans), "a line runs straight across the place");
    }
}

}  // namespace

int main() {
    const wend::Database database(MakeValley());
    // The bridges are 7 m together, and the gaps in the wall 8 m.
    Report("soldiers", FindChokePoints<Soldier>(database), {kNorthBridge, kSouthBridge});
    // The river stops no swimmer.
    Report("swimmers", FindChokePoints<Swimmer>(database), {kGate, kPostern});
    // Without the postern, the gate's 6 m are less than the bridges.
    Report("carts", FindChokePoints<Cart>(database), {kGate});
}
