#include "navdata/wnav_sections.h"

#include <algorithm>

#include "navdata/link_shape.h"
#include "navdata/meshing/mesh_limits.h"

namespace wend::detail {
namespace {

constexpr std::size_t kLeastTagBytes = 28;
constexpr std::uint32_t kLinkIsTwoWay = 1;
constexpr std::uint32_t kLinkHasCost = 2;
constexpr std::uint32_t kShapeHasArc = 1;
constexpr std::uint32_t kShapeHasRadius = 2;

template <class Items, class WriteItem>
void WriteList(WordWriter& out, const Items& items, const WriteItem& writeItem) {
    out.Write(static_cast<std::uint32_t>(items.size()));
    for (const auto& item : items) writeItem(out, item);
}

void WriteTag(WordWriter& out, const NavTag& tag) {
    out.WriteText(tag.GetName());
    out.WriteText(tag.GetLabel());
    out.Write(tag.GetSmartObjectId());
    for (const std::int32_t value : tag.GetUserValues()) out.Write(value);
}

NavTag ReadTag(WordReader& in) {
    std::string name = in.ReadText();
    std::string label = in.ReadText();
    const std::uint32_t smartObjectId = in.Read();
    NavTag::UserValues values{};
    for (std::int32_t& value : values) value = in.Read<std::int32_t>();
    return {std::move(name), std::move(label), smartObjectId, values};
}

void WriteAgent(WordWriter& out, const NavDataStorage& storage) {
    const AgentShape& agent = storage.agent;
    for (const float value : {agent.radius, agent.height, agent.climb, agent.slopeDegrees}) out.Write(value);
}

void ReadAgent(WordReader& in, NavDataStorage& storage) {
    storage.agent = {in.Read<float>(), in.Read<float>(), in.Read<float>(), in.Read<float>()};
}

void WriteTags(WordWriter& out, const NavDataStorage& storage) {
    WriteList(out, storage.tags, WriteTag);
}

void ReadTags(WordReader& in, NavDataStorage& storage) {
    storage.tags.resize(in.ReadCount(kLeastTagBytes, kMaxSectorTags));
    for (NavTag& tag : storage.tags) tag = ReadTag(in);
}

void WriteVertices(WordWriter& out, const NavDataStorage& storage) {
    WriteList(out, storage.vertices, [](WordWriter& words, const StoredVertex& vertex) {
        words.Write(vertex.plan.x);
        words.Write(vertex.plan.z);
        words.Write(vertex.y);
    });
}

void ReadVertices(WordReader& in, NavDataStorage& storage) {
    storage.vertices.resize(in.ReadCount(12, 3 * kMaxSectorTriangles));
    for (StoredVertex& vertex : storage.vertices) {
        vertex = {{in.Read<std::int32_t>(), in.Read<std::int32_t>()}, in.Read<float>()};
    }
}

void WriteTriangles(WordWriter& out, const NavDataStorage& storage) {
    WriteList(out, storage.triangles, [](WordWriter& words, const StoredTriangle& triangle) {
        for (const std::uint32_t vertex : triangle.vertex) words.Write(vertex);
        for (const std::uint32_t twin : triangle.twin) words.Write(twin);
        words.Write(triangle.tag);
    });
}

void ReadTriangles(WordReader& in, NavDataStorage& storage) {
    storage.triangles.resize(in.ReadCount(28, kMaxSectorTriangles));
    for (StoredTriangle& triangle : storage.triangles) {
        triangle = {{in.Read(), in.Read(), in.Read()}, {in.Read(), in.Read(), in.Read()}, in.Read()};
    }
}

void WriteCells(WordWriter& out, const NavDataStorage& storage) {
    WriteList(out, storage.cells,
              [](WordWriter& words, const StoredCell& cell) { words.Write(cell.triangleCount); });
}

void ReadCells(WordReader& in, NavDataStorage& storage) {
    storage.cells.resize(in.ReadCount(4, kMaxSectorTriangles));
    std::uint32_t first = 0;
    for (StoredCell& cell : storage.cells) {
        cell = {.firstTriangle = first, .triangleCount = in.Read()};
        first += cell.triangleCount;
    }
}

void WriteLinks(WordWriter& out, const NavDataStorage& storage) {
    WriteList(out, storage.links, [](WordWriter& words, const LinkDesc& link) {
        for (const Vec3f end : {link.from, link.to}) {
            for (const float value : {end.x, end.y, end.z}) words.Write(value);
        }
        words.Write((link.twoWay ? kLinkIsTwoWay : 0) | (link.cost ? kLinkHasCost : 0));
        words.Write(link.cost.value_or(0.0F));
        words.Write(static_cast<std::uint32_t>(link.traversal));
        words.Write(link.capacity);
        WriteTag(words, link.tag);
    });
}

void ReadLinks(WordReader& in, NavDataStorage& storage) {
    storage.links.resize(in.ReadCount(40 + kLeastTagBytes, kMaxSectorLinks));
    for (LinkDesc& link : storage.links) {
        for (Vec3f* end : {&link.from, &link.to})
            *end = {in.Read<float>(), in.Read<float>(), in.Read<float>()};
        const std::uint32_t flags = in.Read();
        const auto cost = in.Read<float>();
        const std::uint32_t traversal = in.Read();
        if (flags > (kLinkIsTwoWay | kLinkHasCost) || traversal > 0xFF) in.Fail();
        link.twoWay = (flags & kLinkIsTwoWay) != 0;
        if ((flags & kLinkHasCost) != 0) link.cost = cost;
        link.traversal = static_cast<LinkTraversalKind>(traversal);
        link.capacity = in.Read();
        link.tag = ReadTag(in);
    }
}

bool HasLinkShapes(const NavDataStorage& storage) {
    return std::ranges::any_of(storage.links, HasShape);
}

void WriteLinkShapes(WordWriter& out, const NavDataStorage& storage) {
    WriteList(out, storage.links, [](WordWriter& words, const LinkDesc& link) {
        for (const Vec3f span : {link.fromSpan, link.toSpan}) {
            for (const float value : {span.x, span.y, span.z}) words.Write(value);
        }
        words.Write((link.arc ? kShapeHasArc : 0) | (link.hookingRadius ? kShapeHasRadius : 0));
        const JumpArc arc = link.arc.value_or(JumpArc{});
        for (const float value : {arc.height, arc.stepOff, link.hookingRadius.value_or(0.0F)})
            words.Write(value);
    });
}

void ReadLinkShapes(WordReader& in, NavDataStorage& storage) {
    storage.links.resize(in.ReadCount(40, kMaxSectorLinks));
    for (LinkDesc& link : storage.links) {
        for (Vec3f* span : {&link.fromSpan, &link.toSpan})
            *span = {in.Read<float>(), in.Read<float>(), in.Read<float>()};
        const std::uint32_t flags = in.Read();
        const JumpArc arc{in.Read<float>(), in.Read<float>()};
        const auto radius = in.Read<float>();
        if (flags > (kShapeHasArc | kShapeHasRadius)) in.Fail();
        if ((flags & kShapeHasArc) != 0) link.arc = arc;
        if ((flags & kShapeHasRadius) != 0) link.hookingRadius = radius;
    }
}

constexpr std::array<WnavSection, 7> kWnavSections{{
    {"AGNT", WriteAgent, ReadAgent},
    {"TAGS", WriteTags, ReadTags},
    {"VERT", WriteVertices, ReadVertices},
    {"TRIS", WriteTriangles, ReadTriangles},
    {"CELL", WriteCells, ReadCells},
    {"LINK", WriteLinks, ReadLinks},
    {"LSHP", WriteLinkShapes, ReadLinkShapes, HasLinkShapes},
}};

}  // namespace

std::span<const WnavSection> WnavSections() {
    return kWnavSections;
}

bool AddLinkShapes(const NavDataStorage& shapes, NavDataStorage& storage) {
    if (shapes.links.size() != storage.links.size()) return shapes.links.empty();
    for (std::size_t index = 0; index < shapes.links.size(); ++index) {
        const LinkDesc& shape = shapes.links[index];
        LinkDesc& link = storage.links[index];
        link.fromSpan = shape.fromSpan;
        link.toSpan = shape.toSpan;
        link.arc = shape.arc;
        link.hookingRadius = shape.hookingRadius;
    }
    return true;
}

}  // namespace wend::detail
