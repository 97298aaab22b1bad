#include "wend/query/tag_verdicts.h"

#include <algorithm>

#include "core/format_number.h"
#include "core/maths/ordering.h"
#include "core/maths/standard_floats.h"
#include "mesh/live_mesh.h"
#include "navdata/tag_order.h"
#include "wend/logic/detail/rules.h"

namespace wend {
namespace detail {
namespace {

void CountUse(UseVerdict& use, float multiplier) {
    if (!IsUsable(multiplier)) {
        ++(multiplier == kForbidden ? use.forbidden : use.invalid);
        return;
    }
    use.leastCost = use.allowed++ == 0 ? multiplier : std::min(use.leastCost, multiplier);
    use.greatestCost = std::max(use.greatestCost, multiplier);
}

class VerdictWriter {
public:
    VerdictWriter(const Database& database, const Rules& rules) : rules_(rules), mesh_(Live(*rules.mesh)) {
        for (NavTag& tag : database.GetTags()) verdicts_.push_back({std::move(tag)});
    }

    std::vector<TagVerdict> Write() {
        for (std::uint32_t face = 0; face < rules_.Layer().faces.size(); ++face) {
            if (mesh_.IsLive(rules_.Layer(), face)) JudgeFace(face);
        }
        for (std::uint32_t node = 0; node < mesh_.links.nodes.size(); ++node) {
            for (const LinkArc& arc : mesh_.links.nodes[node].arcs) {
                if (arc.isOpen) JudgeLink(node, arc);
            }
        }
        for (TagVerdict& verdict : verdicts_) Sort(verdict.noEntryFrom, {}, TagOrder);
        return std::move(verdicts_);
    }

private:
    TagVerdict& VerdictOn(const NavTag& tag) {
        const auto found = std::ranges::lower_bound(
            verdicts_, TagOrder(tag), {}, [](const TagVerdict& verdict) { return TagOrder(verdict.tag); });
        WEND_ASSERT(found != verdicts_.end() && found->tag == tag, "a tag in use is not listed");
        return *found;
    }

    void NoteRefusal(const NavTag& from, const NavTag& to) {
        std::vector<NavTag>& list = VerdictOn(to).noEntryFrom;
        if (std::ranges::count(list, from) == 0) list.push_back(from);
    }

    void JudgeFace(std::uint32_t index) {
        const FaceLayer& layer = rules_.Layer();
        const Face& face = layer.faces[index];
        const float multiplier = rules_.FaceCost(index);
        UseVerdict& ground = VerdictOn(mesh_.TagOf(face)).ground;
        for (int triangle = 0; triangle < face.edgeCount - 2; ++triangle) CountUse(ground, multiplier);
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Edge& side = layer.edges[edge];
            if (!side.IsWall() && !rules_.MayEnter(index, edge))
                NoteRefusal(mesh_.TagOf(face), mesh_.TagOf(layer.faces[side.neighbour]));
        }
    }

    void JudgeLink(std::uint32_t node, const LinkArc& arc) {
        CountUse(VerdictOn(*arc.tag).links, rules_.LinkCost(mesh_.links.View(node, arc)));
        for (const std::uint32_t number : {node, arc.to}) {
            const LinkNode& end = mesh_.links.nodes[number];
            if (!end.ground) continue;
            const NavTag* from = &mesh_.TagOf(mesh_.triangles.faces[end.ground.triangle]);
            const NavTag* to = arc.tag;
            if (number != node) std::swap(from, to);
            if (!rules_.MayEnter(*from, *to, end.position)) NoteRefusal(*from, *to);
        }
    }

    const Rules& rules_;
    const LiveMesh& mesh_;
    std::vector<TagVerdict> verdicts_;
};

std::string DescribeTag(const NavTag& tag) {
    std::string text = tag.GetName();
    if (!tag.GetLabel().empty()) text += " '" + tag.GetLabel() + "'";
    if (tag.GetSmartObjectId() != 0) text += " #" + std::to_string(tag.GetSmartObjectId());
    return text;
}

std::string DescribeUse(const UseVerdict& use) {
    std::string text;
    if (use.allowed != 0) text = "x" + FormatNumber(use.leastCost);
    if (use.greatestCost != use.leastCost) text += " to x" + FormatNumber(use.greatestCost);
    if (use.forbidden != 0) text += text.empty() ? "forbidden" : " or forbidden";
    if (use.invalid != 0) text += text.empty() ? "invalid" : " or invalid";
    return text;
}

}  // namespace

Result<std::vector<TagVerdict>> ListTagVerdicts(const Database& database, const BoundLogic& logic) {
    const detail::StandardFloats floats;
    if (logic.fault != UserDataFault::None) return MissingUserDataError();
    const Rules rules{&Access::GetMesh(database), logic.table, logic.userData};
    return VerdictWriter(database, rules).Write();
}

}  // namespace detail

std::string ToString(const TagVerdict& verdict) {
    std::string parts;
    const auto add = [&](const char* heading, const std::string& text) {
        if (!text.empty()) parts += (parts.empty() ? "" : "; ") + (heading + text);
    };
    add("ground ", detail::DescribeUse(verdict.ground));
    add("links ", detail::DescribeUse(verdict.links));
    std::string refused;
    for (const NavTag& from : verdict.noEntryFrom)
        refused += (refused.empty() ? "" : ", ") + detail::DescribeTag(from);
    add("no entry from ", refused);
    return detail::DescribeTag(verdict.tag) + ": " + (parts.empty() ? "no link is open" : parts);
}

}  // namespace wend
