#include "io/settings/toml_tables.h"

#include <algorithm>
#include <limits>

#include "navdata/link_shape.h"
#include "navdata/meshing/outline.h"
#include "navdata/validate.h"

namespace wend::detail {
namespace {

constexpr std::int64_t kMaxUnsigned = std::numeric_limits<std::uint32_t>::max();

NavTag ReadTagKeys(const TomlValue& table, std::string name) {
    if (const TomlValue* tag = table.Find("tag")) {
        name = tag->Text();
        if (name.empty()) tag->Refuse("must not be empty");
    }
    const TomlValue* const label = table.Find("label");
    const TomlValue* const object = table.Find("smart_object");
    NavTag::UserValues values{};
    if (const TomlValue* list = table.Find("user_values")) {
        if (list->Items().size() > values.size()) list->Refuse("holds at most four numbers");
        std::ranges::transform(list->Items(), values.begin(), [](const TomlValue& item) {
            using Range = std::numeric_limits<std::int32_t>;
            return static_cast<std::int32_t>(item.Integer(Range::min(), Range::max()));
        });
    }
    return {std::move(name), label != nullptr ? label->Text() : "",
            static_cast<std::uint32_t>(object != nullptr ? object->Integer(0, kMaxUnsigned) : 0), values};
}

void AllowTagKeysAnd(const TomlValue& table, TomlKeys keys, const TomlKeys& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    keys.insert(keys.end(), {"tag", "label", "smart_object", "user_values"});
    table.AllowOnly(keys);
}

/// `[x, y, z]`, or two of those for the sides of an edge.
LinkEdge ReadLinkEnd(const TomlValue& end) {
    if (!end.IsArray() || end.Items().empty() || !end.Items()[0].IsArray()) return {end.Position(), {}};
    if (end.Items().size() != 2)
        end.Refuse("must be a point or an edge: [x, y, z] or [[x, y, z], [x, y, z]]");
    const Vec3f first = end.Items()[0].Position();
    const Vec3f second = end.Items()[1].Position();
    return {Lerp(first, second, 0.5F), second - first};
}

void ReadLinkShape(const TomlValue& table, LinkDesc& link) {
    const TomlValue* const height = table.Find("arc_height");
    const TomlValue* const stepOff = table.Find("step_off");
    if (height != nullptr || stepOff != nullptr)
        link.arc = {height != nullptr ? height->NonNegative() : 0,
                    stepOff != nullptr ? stepOff->NonNegative() : 0};
    if (const TomlValue* radius = table.Find("hooking_radius")) link.hookingRadius = radius->NonNegative();
}

}  // namespace

LinkDesc ReadLinkTable(const TomlValue& table, TomlKeys callersKeys) {
    AllowTagKeysAnd(table, std::move(callersKeys),
                    {"from", "to", "two_way", "cost", "traversal", "capacity", "arc_height", "step_off",
                     "hooking_radius", "max_radius", "max_height"});
    const LinkEdge from = ReadLinkEnd(table.Get("from"));
    const LinkEdge to = ReadLinkEnd(table.Get("to"));
    LinkDesc link{.from = from.middle, .to = to.middle, .fromSpan = from.span, .toSpan = to.span};
    link.tag = ReadTagKeys(table, link.tag.GetName());
    if (const TomlValue* twoWay = table.Find("two_way")) link.twoWay = twoWay->Bool();
    if (const TomlValue* cost = table.Find("cost")) link.cost = cost->NonNegative();
    if (const TomlValue* traversal = table.Find("traversal")) {
        link.traversal = static_cast<LinkTraversalKind>(traversal->OneOf({"linear", "jump", "ladder"}));
    }
    if (const TomlValue* capacity = table.Find("capacity")) {
        link.capacity = static_cast<std::uint32_t>(capacity->Integer(0, kMaxUnsigned));
    }
    if (const TomlValue* radius = table.Find("max_radius")) link.maxRadius = radius->Positive();
    if (const TomlValue* height = table.Find("max_height")) link.maxHeight = height->Positive();
    ReadLinkShape(table, link);
    Require(CheckLink(link), table.Place());
    return link;
}

BakeVolume ReadVolumeTable(const TomlValue& table, TomlKeys callersKeys) {
    AllowTagKeysAnd(table, std::move(callersKeys), {"hole", "outline", "bottom", "top"});
    BakeVolume volume;
    if (const TomlValue* hole = table.Find("hole")) volume.isHole = hole->Bool();
    if (volume.isHole == (table.Find("tag") != nullptr))
        table.Refuse("needs either a 'tag' or 'hole = true'");
    volume.tag = ReadTagKeys(table, volume.tag.GetName());
    for (const TomlValue& corner : table.Get("outline").Items())
        volume.prism.outline.push_back(corner.PlanPoint());
    volume.prism.bottom = table.Get("bottom").Number();
    volume.prism.top = table.Get("top").Number();
    Require(MakeLatticePrism(volume.prism), table.Place());
    return volume;
}

BakeRectangle ReadRectangle(const TomlValue& corners) {
    if (corners.Items().size() != 2) corners.Refuse("must be two corners: [[x, z], [x, z]]");
    const Vec2f a = corners.Items()[0].PlanPoint();
    const Vec2f b = corners.Items()[1].PlanPoint();
    return {{std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)}};
}

}  // namespace wend::detail
