#include "support/patchwork.h"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <map>

#include "support/oracle/oracle.h"

namespace wend::test {
namespace {

// Coordinates are multiples of 1/2048 below 2^12, so these products are exact in doubles.
template <class Spot>
double Side(Spot a, Spot b, Spot p) {
    return (b.x - a.x) * (p.z - a.z) - (b.z - a.z) * (p.x - a.x);
}
template <class Spot>
double Apart(Spot a, Spot b) {
    return std::sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
}
template <class Spot>
Spot Between(Spot a, Spot b, double t) {
    return {a.x + (b.x - a.x) * t, a.z + (b.z - a.z) * t};
}
template <class Spot>
double ApartFromSegment(Spot a, Spot b, Spot p) {
    const double along =
        ((p.x - a.x) * (b.x - a.x) + (p.z - a.z) * (b.z - a.z)) / (Apart(a, b) * Apart(a, b));
    return Apart(Between(a, b, std::clamp(along, 0.0, 1.0)), p);
}
double OnLattice(double metres) {
    return std::round(metres * 1024) / 1024;
}

oracle::Rules RulesOf(const Prices& prices) {
    oracle::Rules rules;
    for (std::size_t from = 0; from < Patchwork::kTags.size(); ++from) {
        rules.multipliers.push_back(prices.Of(Patchwork::kTags[from]));
        for (std::size_t to = 0; to < Patchwork::kTags.size(); ++to) {
            if (!prices.MayEnter(Patchwork::kTags[from], Patchwork::kTags[to]))
                rules.noEntry.emplace(from, to);
        }
    }
    return rules;
}

}  // namespace

/// A graph whose nodes are the vertices and a trip's ends, each once for every allowed triangle that it lies
/// in.
class Patchwork::RouteGraph {
public:
    struct Node {
        Spot at;
        std::size_t triangle = 0;
        std::size_t number = 0;
    };

    RouteGraph(const Patchwork& mesh, const Prices& prices, Spot from, Spot to)
        : inTriangle(mesh.triangles_.size()) {
        for (std::size_t triangle = 0; triangle < mesh.triangles_.size(); ++triangle) {
            if (prices.Of(mesh.triangles_[triangle].tag) == kNever) continue;
            for (std::size_t k = 0; k < 3; ++k) Add(triangle, mesh.Corner(triangle, k));
            if (mesh.DistanceTo(triangle, from) == 0) Join(0, Add(triangle, from), 0);
            if (mesh.DistanceTo(triangle, to) == 0) Join(Add(triangle, to), 1, 0);
            for (const Node& a : inTriangle[triangle]) {
                for (const Node& b : inTriangle[triangle]) Join(a.number, b.number, Apart(a.at, b.at));
            }
        }
        for (std::size_t triangle = 0; triangle < mesh.triangles_.size(); ++triangle) {
            for (std::size_t k = 0; k < 3; ++k) {
                if (mesh.MayCross(triangle, k, prices))
                    JoinCopies(triangle, mesh.triangles_[triangle].neighbour[k]);
            }
        }
    }

    void Join(std::size_t from, std::size_t to, double cost) {
        arcs_.emplace_back(from, to);
        costs_.push_back(cost);
    }

    [[nodiscard]] double Solve() const {
        using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
                                                         boost::property<boost::edge_weight_t, double>>;
        const Graph graph(boost::edges_are_unsorted_multi_pass, arcs_.begin(), arcs_.end(), costs_.begin(),
                          count_);
        std::vector<double> distances(count_);
        boost::dijkstra_shortest_paths_no_color_map(
            graph, 0, boost::distance_map(distances.data()).distance_inf(HUGE_VAL));
        return distances[1];
    }

    std::vector<std::vector<Node>> inTriangle;

private:
    std::size_t Add(std::size_t triangle, Spot at) {
        inTriangle[triangle].push_back({at, triangle, count_});
        return count_++;
    }
    void JoinCopies(std::size_t triangle, std::size_t neighbour) {
        for (const Node& a : inTriangle[triangle]) {
            for (const Node& b : inTriangle[neighbour]) {
                if (std::fabs(a.at.x - b.at.x) + std::fabs(a.at.z - b.at.z) < 1e-9)
                    Join(a.number, b.number, 0);
            }
        }
    }

    std::size_t count_ = 2;  ///< Node 0 is the start and node 1 the goal.
    std::vector<std::pair<std::size_t, std::size_t>> arcs_;
    std::vector<double> costs_;
};

Patchwork::Patchwork(std::uint64_t seed, int side, bool jitter, const Placement& placement)
    : random_(seed), y_(placement.shift.y) {
    const auto shake = [&] { return jitter ? random_.Between(-0.95F, 0.95F) : 0.0F; };
    for (int z = 0; z <= side; ++z) {
        for (int x = 0; x <= side; ++x) {
            const double shakenX = 4.0 * x + shake();
            const Vec3f at = placement.At(shakenX, 4.0 * z + shake());
            spots_.push_back({OnLattice(at.x), OnLattice(at.z)});
        }
    }
    const auto row = static_cast<std::size_t>(side) + 1;
    std::size_t tag = 0;
    bool isHole = false;
    for (std::size_t square = 0; square < row * (row - 1); ++square) {
        if (square % row == row - 1) continue;
        const std::array<std::size_t, 4> around{square, square + 1, square + row + 1, square + row};
        const std::size_t turn = random_.Below(2);
        for (const std::size_t first : {turn, turn + 2}) {
            if (random_.Below(3) == 0) tag = random_.Below(2) == 0 ? 0 : random_.Below(kTags.size());
            isHole = random_.Below(100) < (isHole ? 40U : 9U);
            if (isHole) continue;
            triangles_.push_back({{around[first], around[(first + 1) % 4], around[(first + 2) % 4]},
                                  {kWall, kWall, kWall},
                                  kTags[tag]});
        }
    }
    Connect();
}

void Patchwork::Connect() {
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> owners;
    for (std::size_t index = 0; index < triangles_.size(); ++index) {
        for (std::size_t k = 0; k < 3; ++k)
            owners[{triangles_[index].corner[k], triangles_[index].corner[(k + 1) % 3]}] = index;
    }
    for (Triangle& triangle : triangles_) {
        for (std::size_t k = 0; k < 3; ++k) {
            const auto owner = owners.find({triangle.corner[(k + 1) % 3], triangle.corner[k]});
            if (owner != owners.end()) triangle.neighbour[k] = owner->second;
        }
    }
}

NavData Patchwork::Build() const {
    NavDataBuilder builder;
    for (std::size_t index = 0; index < triangles_.size(); ++index) {
        const auto at = [&](std::size_t k) {
            return Vec3f{static_cast<float>(Corner(index, k).x), y_, static_cast<float>(Corner(index, k).z)};
        };
        builder.AddPolygon({at(0), at(1), at(2)}, triangles_[index].tag);
    }
    return *builder.Build();
}

Vec3f Patchwork::RandomPoint(const Prices& prices) {
    while (true) {
        const std::size_t triangle = random_.Below(triangles_.size());
        const Spot onEdge = Between(Corner(triangle, 0), Corner(triangle, 1), random_.Between(0.05F, 0.95F));
        const Spot p = Between(onEdge, Corner(triangle, 2), random_.Between(0.05F, 0.8F));
        if (prices.Of(triangles_[triangle].tag) == kNever) continue;
        return {static_cast<float>(OnLattice(p.x)), y_, static_cast<float>(OnLattice(p.z))};
    }
}

Vec3f Patchwork::RandomAwkwardPoint(const Prices& prices) {
    while (true) {
        const std::size_t triangle = random_.Below(triangles_.size());
        const std::size_t k = random_.Below(3);
        Spot p = Between(Corner(triangle, k), Corner(triangle, k + 1), 0.5);
        if (random_.Below(2) == 0 || p.x != OnLattice(p.x) || p.z != OnLattice(p.z)) p = Corner(triangle, k);
        int walls = 0;
        bool isAllowed = false;
        for (std::size_t other = 0; other < triangles_.size(); ++other) {
            if (DistanceTo(other, p) != 0) continue;
            isAllowed = isAllowed || prices.Of(triangles_[other].tag) != kNever;
            for (std::size_t side = 0; side < 3; ++side) {
                const bool touches = ApartFromSegment(Corner(other, side), Corner(other, side + 1), p) < 1e-9;
                walls += touches && triangles_[other].neighbour[side] == kWall ? 1 : 0;
            }
        }
        if (isAllowed && walls <= 2) return {static_cast<float>(p.x), y_, static_cast<float>(p.z)};
    }
}

double Patchwork::DistanceTo(std::size_t triangle, Spot p) const {
    double least = HUGE_VAL;
    for (std::size_t k = 0; k < 3; ++k) {
        if (Side(Corner(triangle, k), Corner(triangle, k + 1), p) >= 0) continue;
        least = std::min(least, ApartFromSegment(Corner(triangle, k), Corner(triangle, k + 1), p));
    }
    return least == HUGE_VAL ? 0 : least;
}

bool Patchwork::MayCross(std::size_t triangle, std::size_t side, const Prices& prices) const {
    const std::size_t neighbour = triangles_[triangle].neighbour[side];
    return neighbour != kWall && prices.Of(triangles_[neighbour].tag) != kNever &&
           prices.MayEnter(triangles_[triangle].tag, triangles_[neighbour].tag);
}

/// The triangle that a segment ends in; kWall if it is blocked or passes through a vertex.
std::size_t Patchwork::WalkStraight(std::size_t triangle, Spot from, Spot to, const Prices& prices) const {
    while (true) {
        std::size_t exit = kWall;
        bool holdsEnd = true;
        for (std::size_t k = 0; k < 3; ++k) {
            const Spot a = Corner(triangle, k);
            const Spot b = Corner(triangle, k + 1);
            holdsEnd = holdsEnd && Side(a, b, to) >= 0;
            if (Side(from, to, a) < 0 && Side(from, to, b) > 0 && Side(a, b, to) < 0) exit = k;
        }
        if (holdsEnd) return triangle;
        if (exit == kWall || !MayCross(triangle, exit, prices)) return kWall;
        triangle = triangles_[triangle].neighbour[exit];
    }
}

double Patchwork::ShortestLength(Vec3f from, Vec3f to, const Prices& prices) const {
    const Spot goal{to.x, to.z};
    RouteGraph graph(*this, prices, {from.x, from.z}, goal);
    std::vector<Spot> targets = spots_;
    targets.push_back(goal);
    for (const auto& nodes : graph.inTriangle) {
        for (const RouteGraph::Node& node : nodes) {
            for (const Spot target : targets) {
                const std::size_t end = WalkStraight(node.triangle, node.at, target, prices);
                if (end == kWall) continue;
                for (const RouteGraph::Node& other : graph.inTriangle[end]) {
                    if (Apart(other.at, target) == 0)
                        graph.Join(node.number, other.number, Apart(node.at, target));
                }
            }
        }
    }
    return graph.Solve();
}

oracle::Ground Patchwork::AsGround() const {
    const std::vector<NavTag> tags(kTags.begin(), kTags.end());
    std::vector<oracle::Triangle> triangles;
    for (std::size_t index = 0; index < triangles_.size(); ++index) {
        const auto at = [&](std::size_t k) {
            return oracle::Point{Corner(index, k).x, y_, Corner(index, k).z};
        };
        const auto tag =
            static_cast<std::size_t>(std::ranges::find(tags, triangles_[index].tag) - tags.begin());
        triangles.push_back({{at(0), at(1), at(2)}, tag});
    }
    return {triangles, {}, tags};
}

double Patchwork::DenseCost(Vec3f from, Vec3f to, const Prices& prices) const {
    const oracle::Ground ground = AsGround();
    const oracle::Rules rules = RulesOf(prices);
    return oracle::Oracle(ground, rules).BestCost(from, to);
}

double Patchwork::CostOf(const Path& path, const Prices& prices, double slack) const {
    return oracle::PriceAlongGround(AsGround(), RulesOf(prices), oracle::WaypointsOf(path), slack).cost;
}

}  // namespace wend::test
