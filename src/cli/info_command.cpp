#include <map>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/json.h"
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
    JsonObject areas;
    for (const auto& [name, use] : uses) areas.Add(name, Json(use.area));
    JsonObject body;
    body.Add("radius", Json(agent.radius)).Add("height", Json(agent.height));
    body.Add("climb", Json(agent.climb)).Add("slope", Json(agent.slopeDegrees));
    JsonObject info;
    info.Add("triangles", Json(navData.GetTriangleCount())).Add("area", Json(navData.ComputeArea()));
    info.Add("tags", JsonArray(uses, [](const auto& entry) { return Json(entry.first); }));
    info.Add("tag_areas", areas.Text()).Add("links", Json(navData.GetLinks().size()));
    info.Add("bounds", bounds.IsEmpty() ? "null" : "[" + Json(bounds.min) + "," + Json(bounds.max) + "]");
    return info.Add("agent", body.Text()).Text() + "\n";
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
