#include "navdata/wnav_sections.h"

#include <algorithm>
#include <bit>

#include "core/memory/containers.h"
#include "navdata/link_shape.h"
#include "navdata/meshing/mesh_limits.h"
#include "wend/core/detail/memory.h"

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

void WriteVertex(WordWriter& out, const StoredVertex& vertex) {
    out.Write(vertex.plan.x);
    out.Write(vertex.plan.z);
    out.Write(vertex.y);
}

Vector<StoredVertex> ReadVertexList(WordReader& in) {
    Vector<StoredVertex> vertices(in.ReadCount(12, 3 * kMaxSectorTriangles));
    for (StoredVertex& vertex : vertices) {
        vertex = {{in.Read<std::int32_t>(), in.Read<std::int32_t>()}, in.Read<float>()};
    }
    return vertices;
}

void WriteVertices(WordWriter& out, const NavDataStorage& storage) {
    WriteList(out, storage.vertices, WriteVertex);
}

void ReadVertices(WordReader& in, NavDataStorage& storage) {
    storage.vertices = ReadVertexList(in);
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

void AddShapeToLink(const LinkDesc& part, LinkDesc& link) {
    link.fromSpan = part.fromSpan;
    link.toSpan = part.toSpan;
    link.arc = part.arc;
    link.hookingRadius = part.hookingRadius;
}

bool HasLinkLimits(const NavDataStorage& storage) {
    return std::ranges::any_of(storage.links, HasLimits);
}

void WriteLinkLimits(WordWriter& out, const NavDataStorage& storage) {
    WriteList(out, storage.links, [](WordWriter& words, const LinkDesc& link) {
        words.Write(link.maxRadius);
        words.Write(link.maxHeight);
    });
}

void ReadLinkLimits(WordReader& in, NavDataStorage& storage) {
    storage.links.resize(in.ReadCount(8, kMaxSectorLinks));
    for (LinkDesc& link : storage.links) {
        link.maxRadius = in.Read<float>();
        link.maxHeight = in.Read<float>();
    }
}

void AddLimitsToLink(const LinkDesc& part, LinkDesc& link) {
    link.maxRadius = part.maxRadius;
    link.maxHeight = part.maxHeight;
}

bool HasHeadroom(const NavDataStorage& storage) {
    return storage.headroom.limit != 0;
}

void WriteHeadroom(WordWriter& out, const NavDataStorage& storage) {
    OrderedMap<std::pair<Point, std::uint32_t>, std::uint32_t> numbers;
    Vector<StoredVertex> vertices;
    Vector<std::uint32_t> corners;
    for (const Ceiling& ceiling : storage.headroom.ceilings) {
        for (const StoredVertex& vertex : ceiling) {
            const auto [entry, isNew] =
                numbers.try_emplace({vertex.plan, std::bit_cast<std::uint32_t>(vertex.y)},
                                    static_cast<std::uint32_t>(vertices.size()));
            if (isNew) vertices.push_back(vertex);
            corners.push_back(entry->second);
        }
    }
    out.Write(storage.headroom.limit);
    WriteList(out, vertices, WriteVertex);
    out.Write(static_cast<std::uint32_t>(storage.headroom.ceilings.size()));
    for (const std::uint32_t corner : corners) out.Write(corner);
}

void ReadHeadroom(WordReader& in, NavDataStorage& storage) {
    storage.headroom.limit = in.Read<float>();
    const Vector<StoredVertex> vertices = ReadVertexList(in);
    storage.headroom.ceilings.resize(in.ReadCount(12, kMaxSectorTriangles));
    for (Ceiling& ceiling : storage.headroom.ceilings) {
        for (StoredVertex& corner : ceiling) {
            if (const std::uint32_t number = in.Read(); number < vertices.size()) {
                corner = vertices[number];
            } else {
                in.Fail();
            }
        }
    }
}

constexpr std::array<WnavSection, 9> kWnavSections{{
    {"AGNT", WriteAgent, ReadAgent},
    {"TAGS", WriteTags, ReadTags},
    {"VERT", WriteVertices, ReadVertices},
    {"TRIS", WriteTriangles, ReadTriangles},
    {"CELL", WriteCells, ReadCells},
    {"LINK", WriteLinks, ReadLinks},
    {"LSHP", WriteLinkShapes, ReadLinkShapes, HasLinkShapes, AddShapeToLink},
    {"LLIM", WriteLinkLimits, ReadLinkLimits, HasLinkLimits, AddLimitsToLink},
    {"HEAD", WriteHeadroom, ReadHeadroom, HasHeadroom, nullptr, true},
}};

}  // namespace

std::span<const WnavSection> WnavSections() {
    return kWnavSections;
}

}  // namespace wend::detail
