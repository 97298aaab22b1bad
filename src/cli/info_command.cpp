#include <map>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/json_values.h"
#include "cli/nav_files.h"
#include "io/text/text.h"

namespace wend::cli {
namespace {

struct TagUse {
    double area = 0;
    std::size_t links = 0;
};
using TagUses = std::map<std::string, TagUse>;

TagUses SurveyTags(const NavData& navData) {
    TagUses uses;
    for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index) {
        const auto [a, b, c] = navData.GetTriangle(index);
        uses[navData.GetTriangleTag(index).GetName()].area += Length(Cross(b - a, c - a)) / 2.0;
    }
    for (const LinkDesc& link : navData.GetLinks()) ++uses[link.tag.GetName()].links;
    return uses;
}

std::string InfoAsJson(const NavData& navData, const TagUses& uses) {
    const AgentShape& agent = navData.GetAgentShape();
    const Box3f& bounds = navData.GetBounds();
    Json tags = Json::array();
    Json::object_t areas;
    areas.reserve(uses.size());
    for (const auto& [name, use] : uses) {
        tags.push_back(ToJson(name));
        // Adding by key would search all earlier ones, of which there may be a million.
        areas.emplace_back(tags.back().get<std::string>(), ToJson(use.area));
    }
    const Json info{
        {"triangles", navData.GetTriangleCount()},
        {"area", ToJson(navData.ComputeArea())},
        {"tags", std::move(tags)},
        {"tag_areas", std::move(areas)},
        {"links", navData.GetLinks().size()},
        {"bounds", bounds.IsEmpty() ? Json() : Json::array({ToJson(bounds.min), ToJson(bounds.max)})},
        {"agent",
         {{"radius", ToJson(agent.radius)},
          {"height", ToJson(agent.height)},
          {"climb", ToJson(agent.climb)},
          {"slope", ToJson(agent.slopeDegrees)}}}};
    return info.dump() + "\n";
}

std::string InfoAsText(const NavData& navData, const TagUses& uses) {
    std::string text;
    const auto line = [&](const char* name, const std::string& value) {
        text += PadRight(name, 11) + value + "\n";
    };
    const AgentShape& agent = navData.GetAgentShape();
    const Box3f& bounds = navData.GetBounds();
    line("triangles", std::to_string(navData.GetTriangleCount()));
    line("area", Rounded(navData.ComputeArea()) + " square metres");
    line("links", std::to_string(navData.GetLinks().size()));
    if (!bounds.IsEmpty()) line("bounds", Rounded(bounds.min) + " to " + Rounded(bounds.max));
    line("agent", "radius " + Rounded(agent.radius) + ", height " + Rounded(agent.height) + ", climb " +
                      Rounded(agent.climb) + ", slope " + Rounded(agent.slopeDegrees));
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
        options.Required("NAV", "The navmesh, or a scene file", nav_);
        options.Flag("--json", "Print one JSON object", json_);
    }

    int Run() override {
        const NavData navData = LoadNav(nav_);
        const TagUses uses = SurveyTags(navData);
        Print(json_ ? InfoAsJson(navData, uses) : InfoAsText(navData, uses));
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
