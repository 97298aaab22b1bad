#include <map>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/json_values.h"
#include "io/text/text.h"
#include "navdata/link_shape.h"
#include "scene/scene_world.h"

namespace wend::cli {
namespace {

struct TagUse {
    double area = 0;
    std::size_t links = 0;
};

/// The sums over the sectors of a navmesh.
struct NavSummary {
    std::map<std::string, TagUse> uses;
    std::size_t triangles = 0;
    std::size_t links = 0;
    double area = 0;
    Box3f bounds;
    AgentShape agent;         ///< The widest that any ground was made for.
    float headroomLimit = 0;  ///< The least of any ground.
    std::size_t ceilings = 0;
    std::size_t limitedLinks = 0;

    void Add(const NavData& navData) {
        for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index) {
            const auto [a, b, c] = navData.GetTriangle(index);
            uses[navData.GetTriangleTag(index).GetName()].area += Length(Cross(b - a, c - a)) / 2.0;
        }
        for (const LinkDesc& link : navData.GetLinks()) ++uses[link.tag.GetName()].links;
        const bool isWider = navData.GetTriangleCount() != 0 && navData.GetAgentShape().radius > agent.radius;
        if (triangles == 0 || isWider) agent = navData.GetAgentShape();
        if (triangles == 0) headroomLimit = navData.GetHeadroomLimit();
        if (navData.GetTriangleCount() != 0)
            headroomLimit = std::min(headroomLimit, navData.GetHeadroomLimit());
        ceilings += navData.GetCeilingCount();
        limitedLinks +=
            static_cast<std::size_t>(std::ranges::count_if(navData.GetLinks(), detail::HasLimits));
        triangles += navData.GetTriangleCount();
        links += navData.GetLinks().size();
        area += navData.ComputeArea();
        bounds.Include(navData.GetBounds());
    }
};

std::string InfoAsJson(const NavSummary& summary) {
    const auto& [uses, triangles, links, area, bounds, agent, headroomLimit, ceilings, limitedLinks] =
        summary;
    Json tags = Json::array();
    Json::object_t areas;
    areas.reserve(uses.size());
    for (const auto& [name, use] : uses) {
        tags.push_back(ToJson(name));
        // Adding by key would search all earlier ones, of which there may be a million.
        areas.emplace_back(tags.back().get<std::string>(), ToJson(use.area));
    }
    Json info{{"triangles", triangles},
              {"area", ToJson(area)},
              {"tags", std::move(tags)},
              {"tag_areas", std::move(areas)},
              {"links", links},
              {"bounds", bounds.IsEmpty() ? Json() : Json::array({ToJson(bounds.min), ToJson(bounds.max)})},
              {"agent",
               {{"radius", ToJson(agent.radius)},
                {"height", ToJson(agent.height)},
                {"climb", ToJson(agent.climb)},
                {"slope", ToJson(agent.slopeDegrees)}}}};
    if (headroomLimit > 0) info["headroom"] = {{"limit", ToJson(headroomLimit)}, {"ceilings", ceilings}};
    if (limitedLinks > 0) info["limited_links"] = limitedLinks;
    return info.dump() + "\n";
}

std::string InfoAsText(const NavSummary& summary) {
    std::string text;
    const auto line = [&](const char* name, const std::string& value) {
        text += PadRight(name, 11) + value + "\n";
    };
    const auto& [uses, triangles, links, area, bounds, agent, headroomLimit, ceilings, limitedLinks] =
        summary;
    line("triangles", std::to_string(triangles));
    line("area", Rounded(area) + " square metres");
    line("links", std::to_string(links) +
                      (limitedLinks > 0 ? ", " + std::to_string(limitedLinks) + " limited in size" : ""));
    if (!bounds.IsEmpty()) line("bounds", Rounded(bounds.min) + " to " + Rounded(bounds.max));
    line("agent", "radius " + Rounded(agent.radius) + ", height " + Rounded(agent.height) + ", climb " +
                      Rounded(agent.climb) + ", slope " + Rounded(agent.slopeDegrees));
    line("headroom", headroomLimit > 0
                         ? "up to " + Rounded(headroomLimit) + " m, " + Counted(ceilings, "ceiling")
                         : "not stored");
    line("tags", std::to_string(uses.size()));
    for (const auto& [name, use] : uses) {
        std::string amount = use.area > 0 ? Rounded(use.area) + " square metres" : "";
        if (use.links > 0) amount += (amount.empty() ? "" : ", ") + Counted(use.links, "link");
        text += "  " + PadRight(detail::OnOneLine(name), 20) + amount + "\n";
    }
    return text;
}

class InfoCommand final : public Command {
public:
    void Declare(Options& options) override {
        options.Required("NAV", "The navmesh, a folder of sectors or a scene file", nav_);
        options.Flag("--json", "Print one JSON object", json_);
    }

    int Run() override {
        NavSummary summary;
        for (const NavData& sector : detail::LoadAsSectors(detail::LoadSceneOrNavMesh(nav_)))
            summary.Add(sector);
        Print(json_ ? InfoAsJson(summary) : InfoAsText(summary));
        return kExitDone;
    }

private:
    std::string nav_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeInfoCommand() {
    return std::make_unique<InfoCommand>();
}

}  // namespace wend::cli
