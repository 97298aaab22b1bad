#include "debug/replay/ground_story.h"

#include <functional>

#include "core/sort_unique.h"
#include "wend/debug/draw.h"

namespace wend::detail {
namespace {

/// As the viewer numbers them.
enum ShapeKindNumber : std::uint8_t { kGroundShape, kWallShape, kBorderShape };

using ShapeVisitor = FunctionRef<void(int kind, const std::array<Vec3f, 3>&, const DrawInfo&)>;

class VisitingSink final : public IDrawSink {
public:
    explicit VisitingSink(ShapeVisitor visit) : visit_(visit) {}

    void DrawTriangle(Vec3f a, Vec3f b, Vec3f c, const DrawInfo& info) override {
        visit_(kGroundShape, {a, b, c}, info);
    }
    void DrawLine(Vec3f from, Vec3f to, const DrawInfo& info) override {
        if (info.meaning == DrawMeaning::Link) return;
        visit_(info.meaning == DrawMeaning::Wall ? kWallShape : kBorderShape, {from, to, to}, info);
    }
    void DrawPoint(Vec3f /*at*/, float /*radius*/, const DrawInfo& /*info*/) override {}

private:
    ShapeVisitor visit_;
};

void VisitShapes(const Database& database, const LogicTable& logic, void* userData, ShapeVisitor visit) {
    VisitingSink sink(visit);
    DrawDatabase(sink, database, logic, userData);
}

std::string GroupToJson(std::pair<int, int> group) {
    return std::to_string(group.first) + "," + std::to_string(group.second);
}

}  // namespace

std::size_t GroundStory::Hash::operator()(const Shape& shape) const {
    auto hash = static_cast<std::size_t>(shape.group.first);
    for (const std::uint32_t vertex : shape.vertices) hash = hash * 1000003 + vertex;
    return hash;
}

std::size_t GroundStory::Hash::operator()(Vec3f position) const {
    std::size_t hash = 0;
    for (const float value : {position.x, position.y, position.z})
        hash = hash * 31 + std::hash<float>()(value);
    return hash;
}

std::uint32_t GroundStory::VertexAt(Vec3f position) {
    const auto [entry, isNew] =
        vertexNumbers_.try_emplace(position, static_cast<std::uint32_t>(vertexNumbers_.size()));
    if (isNew) vertices_.Add(JsonCoordinates(position));
    return entry->second;
}

void GroundStory::Record(double time, const Database& database) {
    ++round_;
    drawn_.clear();
    JsonList come;
    VisitShapes(database, kLogicTable<DefaultTraverseLogic>, nullptr,
                [&](int kind, const std::array<Vec3f, 3>& corners, const DrawInfo& info) {
                    const Shape shape{{kind, tags_.IndexOf(info.tag)},
                                      {VertexAt(corners[0]), VertexAt(corners[1]), VertexAt(corners[2])}};
                    const auto [entry, isNew] = live_.try_emplace(shape, Presence{shapeCount_});
                    entry->second.round = round_;
                    drawn_.push_back({shape.group, entry->second.number});
                    if (!isNew) return;
                    ++shapeCount_;
                    come.Add(GroupToJson(shape.group));
                    for (const std::uint32_t vertex : shape.vertices) come.Add(std::to_string(vertex));
                });

    Vector<std::uint32_t> goneNumbers;
    std::erase_if(live_, [&](const auto& entry) {
        if (entry.second.round != round_) goneNumbers.push_back(entry.second.number);
        return entry.second.round != round_;
    });
    SortUnique(goneNumbers);
    JsonList gone;
    for (const std::uint32_t number : goneNumbers) gone.Add(std::to_string(number));
    if (come.ByteCount() + gone.ByteCount() != 0)
        changes_.Add(JsonObject().Time("time", time).List("come", come).List("gone", gone).ToString());
}

void GroundStory::Price(const Database& database, const Rules& rules, JsonObject& prices) const {
    Vector<float> multipliers;
    VisitShapes(database, *rules.logic, rules.userData,
                [&](int, const std::array<Vec3f, 3>&, const DrawInfo& info) {
                    multipliers.push_back(info.refused ? 0 : info.costMultiplier);
                });
    multipliers.resize(drawn_.size(), 1);

    // Most policies give all shapes of one kind and tag one price. Only the others are listed by shape.
    constexpr float kMixed = -1;
    OrderedMap<Group, float> groups;
    for (std::size_t index = 0; index < drawn_.size(); ++index) {
        float& price = groups.try_emplace(drawn_[index].group, multipliers[index]).first->second;
        if (price != multipliers[index]) price = kMixed;
    }

    JsonList byTag;
    for (const auto& [group, price] : groups) {
        if (price != 1 && price != kMixed) byTag.Add("[" + GroupToJson(group) + "," + JsonRatio(price) + "]");
    }
    JsonList byShape;
    for (std::size_t index = 0; index < drawn_.size(); ++index) {
        if (multipliers[index] == 1 || groups[drawn_[index].group] != kMixed) continue;
        byShape.Add("[" + std::to_string(drawn_[index].number) + "," + JsonRatio(multipliers[index]) + "]");
    }
    prices.List("byTag", byTag).List("byShape", byShape);
}

void GroundStory::Forget() {
    vertices_.Clear();
    changes_.Clear();
}

}  // namespace wend::detail
