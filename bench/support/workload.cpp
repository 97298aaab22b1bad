#include "bench/support/workload.h"

#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

#include "bench/support/generated_world.h"
#include "bench/support/require.h"
#include "core/random.h"
#include "support/public_data.h"
#include "wend/navdata/nav_data_builder.h"

namespace wend::bench {
namespace {

Workload GenerateWorkload(bool painted) {
    constexpr std::size_t kTripCount = 300;
    Workload workload{GenerateWorld({.painted = painted}), painted ? PaintedCosts() : TagCosts{}};
    const std::vector<Vec3f> ends = RandomPoints(workload.navData, 2 * kTripCount, 1);
    for (std::size_t trip = 0; trip < kTripCount; ++trip) {
        workload.trips.push_back({ends[2 * trip], ends[2 * trip + 1]});
    }
    return workload;
}

NavData ReadMesh(const std::string& path) {
    std::ifstream in(path);
    NavDataBuilder builder;
    std::vector<Vec3f> vertices;
    std::string word;
    if (path.ends_with(".obj")) {
        std::string tag = "ground";
        for (std::string line; std::getline(in, line);) {
            std::istringstream words(line);
            if (!(words >> word)) continue;
            if (word == "usemtl") words >> tag;
            if (Vec3f v; word == "v" && words >> v.x >> v.y >> v.z) vertices.push_back(v);
            std::vector<Vec3f> corners;
            for (int index = 0; word == "f" && words >> index;) corners.push_back(vertices[index - 1]);
            if (!corners.empty()) builder.AddPolygon(corners, tag);
        }
        return Require(builder.Build());
    }
    const auto next = [&] {
        int value = 0;
        in >> value;
        return value;
    };
    in >> word;
    const int version = next();
    vertices.resize(next());
    const int faceCount = next();
    for (Vec3f& vertex : vertices) {
        in >> vertex.x >> vertex.z;
        for (int left = version == 2 ? next() : 0; left > 0; --left) next();
    }
    for (int face = 0; face < faceCount; ++face) {
        const bool walkable = version == 2 || next() == 1;
        std::vector<Vec3f> corners(next());
        for (Vec3f& corner : corners) corner = vertices[next() - (version - 2)];
        for (std::size_t left = corners.size(); left > 0; --left) next();
        if (walkable) builder.AddPolygon(corners);
    }
    return Require(builder.Build());
}

Workload ReadWorkload(const std::string& mesh, const std::string& queries, const TagCosts& costs) {
    Workload workload{ReadMesh(test::DataPath(mesh)), costs};
    std::ifstream in(test::DataPath(queries));
    for (std::string line; std::getline(in, line);) {
        Trip t;
        if (std::sscanf(line.c_str(), "%f,%f,%f,%f,%f,%f,%lf", &t.from.x, &t.from.y, &t.from.z, &t.to.x,
                        &t.to.y, &t.to.z, &t.bestCost) == 7)
            workload.trips.push_back(t);
    }
    return workload;
}

Workload MakeWorkload(const std::string& name) {
    const bool painted = name.ends_with("_painted");
    if (name.starts_with("rooms")) return GenerateWorkload(painted);
    if (name == "dustwallowkeys_swamp4") {
        return ReadWorkload("grids/dustwallowkeys.map", "weighted/" + name + ".csv",
                            {{{"swamp", 4}, {"water", HUGE_VALF}}});
    }
    if (painted)
        return ReadWorkload("weighted/" + name + ".obj", "weighted/" + name + ".csv", PaintedCosts());
    return ReadWorkload("meshes/" + name + ".mesh", "meshes/" + name + ".csv", {});
}

}  // namespace

std::vector<std::string> PlainWorkloads() {
    if (!test::HasPublicData()) return {"rooms"};
    return {"rooms", "iron_harvest", "aurora"};
}

std::vector<std::string> WeightedWorkloads() {
    if (!test::HasPublicData()) return {"rooms_painted"};
    return {"rooms_painted", "iron_harvest_painted", "aurora_painted"};
}

const Workload& GetWorkload(const std::string& name) {
    static std::map<std::string, Workload> made;
    const auto found = made.find(name);
    return found != made.end() ? found->second : made.emplace(name, MakeWorkload(name)).first->second;
}

std::vector<Trip> RandomSegments(const NavData& navData, std::size_t count, float longest) {
    detail::Random random(2);
    std::vector<Trip> segments;
    for (const Vec3f from : RandomPoints(navData, count, 3)) {
        const float angle = random.Between(0, 6.2831853F);
        segments.push_back(
            {from, from + Vec3f{std::cos(angle), 0, std::sin(angle)} * random.Between(0, longest)});
    }
    return segments;
}

}  // namespace wend::bench
