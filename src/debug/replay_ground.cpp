#include "debug/replay_ground.h"

#include <functional>

#include "core/memory/containers.h"
#include "wend/core/detail/memory.h"
#include "wend/debug/draw.h"

namespace wend::detail {
namespace {

using ShapeVisitor = FunctionRef<void(const std::array<Vec3f, 3>&, const DrawInfo&)>;

class VisitingSink final : public IDrawSink {
public:
    explicit VisitingSink(ShapeVisitor visit) : visit_(visit) {}

    void DrawTriangle(Vec3f a, Vec3f b, Vec3f c, const DrawInfo& info) override { visit_({a, b, c}, info); }
    void DrawLine(Vec3f from, Vec3f to, const DrawInfo& info) override { visit_({from, to, to}, info); }
    void DrawPoint(Vec3f /*at*/, float /*radius*/, const DrawInfo& /*info*/) override {}

private:
    ShapeVisitor visit_;
};

void VisitShapes(const Database& database, const LogicTable& logic, void* userData, ShapeVisitor visit) {
    VisitingSink sink(visit);
    DrawDatabase(sink, database, logic, userData);
}

std::string ShapeKindToJson(DrawMeaning meaning) {
    switch (meaning) {
        case DrawMeaning::Ground: return R"("ground")";
        case DrawMeaning::TagBorder: return R"("border")";
        case DrawMeaning::Link: return R"("link")";
        default: return R"("wall")";
    }
}

/// Takes the things that are there at one time, carries on those that were there before, and ends the rest.
template <class Thing, class Index>
class LifetimeTracker {
public:
    LifetimeTracker(Vector<std::pair<Thing, ReplayLifetime>>& all, Index& live, double time)
        : all_(all), live_(live), time_(time) {
        for (const auto& [thing, index] : live_) all_[index].second.died = time_;
    }

    /// The thing's index among all.
    std::size_t See(const Thing& thing) {
        const auto [entry, isNew] = live_.try_emplace(thing, all_.size());
        if (isNew) all_.emplace_back(thing, ReplayLifetime{time_});
        all_[entry->second].second.died = HUGE_VAL;
        return entry->second;
    }
    void Finish() {
        std::erase_if(live_, [&](const auto& entry) { return all_[entry.second].second.died < HUGE_VAL; });
    }

private:
    Vector<std::pair<Thing, ReplayLifetime>>& all_;
    Index& live_;
    double time_;
};

}  // namespace

std::size_t ReplayGround::ShapeHash::operator()(const Shape& shape) const {
    std::size_t hash = 0;
    for (const Vec3f& corner : shape.corners) {
        for (const float value : {corner.x, corner.y, corner.z}) hash = hash * 31 + std::hash<float>()(value);
    }
    return hash;
}

void ReplayGround::Record(double time, const Database& database) {
    RecordShapes(time, database);
    RecordVolumes(time, database);
}

void ReplayGround::RecordShapes(double time, const Database& database) {
    LifetimeTracker tracker(shapes_, liveShapes_, time);
    drawn_.clear();
    VisitShapes(database, kLogicTable<DefaultTraverseLogic>, nullptr,
                [&](const std::array<Vec3f, 3>& corners, const DrawInfo& info) {
                    drawn_.push_back(tracker.See({info.meaning, tags_.IndexOf(info.tag), corners}));
                });
    tracker.Finish();
}

void ReplayGround::RecordVolumes(double time, const Database& database) {
    LifetimeTracker tracker(volumes_, liveVolumes_, time);
    database.ForEachTagVolume([&](VolumeId, const TagVolume& volume) {
        JsonList outline;
        for (const Vec2f corner : volume.prism.outline)
            outline.Add(JsonNumber(corner.x) + "," + JsonNumber(corner.z));
        tracker.See(R"("tag":)" + std::to_string(tags_.IndexOf(volume.isHole ? nullptr : &volume.tag)) +
                    R"(,"bottom":)" + JsonNumber(volume.prism.bottom) + R"(,"top":)" +
                    JsonNumber(volume.prism.top) + R"(,"outline":)" + outline.ToString());
    });
    tracker.Finish();
}

std::string ReplayGround::PricesToJson(const Database& database, const LogicTable& logic,
                                       void* userData) const {
    Vector<float> prices;
    VisitShapes(database, logic, userData, [&](const std::array<Vec3f, 3>&, const DrawInfo& info) {
        prices.push_back(info.refused ? 0 : info.costMultiplier);
    });
    prices.resize(drawn_.size(), 1);

    // Most policies give all shapes of one kind and tag one price. Only the others are listed by shape.
    constexpr float kMixed = -1;
    const auto groupOf = [&](std::size_t shape) {
        return std::pair(shapes_[shape].first.meaning, shapes_[shape].first.tag);
    };
    OrderedMap<std::pair<DrawMeaning, int>, float> groups;
    for (std::size_t index = 0; index < drawn_.size(); ++index) {
        float& price = groups.try_emplace(groupOf(drawn_[index]), prices[index]).first->second;
        if (price != prices[index]) price = kMixed;
    }

    JsonList byTag;
    for (const auto& [group, price] : groups) {
        if (price == 1 || price == kMixed) continue;
        byTag.Add("[" + ShapeKindToJson(group.first) + "," + std::to_string(group.second) + "," +
                  JsonRatio(price) + "]");
    }
    JsonList byShape;
    for (std::size_t index = 0; index < drawn_.size(); ++index) {
        if (prices[index] == 1 || groups[groupOf(drawn_[index])] != kMixed) continue;
        byShape.Add("[" + std::to_string(drawn_[index]) + "," + JsonRatio(prices[index]) + "]");
    }
    return R"("byTag":)" + byTag.ToString() + R"(,"byShape":)" + byShape.ToString();
}

std::string ReplayGround::ShapesToJson() const {
    JsonList list;
    for (const auto& [shape, lifetime] : shapes_) {
        JsonList corners;
        for (std::size_t corner = 0; corner < (shape.meaning == DrawMeaning::Ground ? 3U : 2U); ++corner) {
            corners.Add(JsonCoordinates(shape.corners[corner]));
        }
        list.Add(R"({"kind":)" + ShapeKindToJson(shape.meaning) + R"(,"tag":)" + std::to_string(shape.tag) +
                 "," + lifetime.ToJson() + R"(,"at":)" + corners.ToString() + "}");
    }
    return list.ToString();
}

std::string ReplayGround::VolumesToJson() const {
    JsonList list;
    for (const auto& [members, lifetime] : volumes_) list.Add("{" + members + "," + lifetime.ToJson() + "}");
    return list.ToString();
}

}  // namespace wend::detail
