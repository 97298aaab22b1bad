#include "scene/scene_world.h"

#include <algorithm>
#include <filesystem>

#include "core/maths/ordering.h"
#include "core/system/paths.h"
#include "io/text/text.h"
#include "wend/core/detail/lattice.h"
#include "wend/database/nav_graph.h"
#include "wend/navdata/nav_data_builder.h"
#include "wend/navdata/sector_folder.h"
#include "wend/navdata/wnav.h"

namespace wend::detail {
namespace {

bool IsFolder(const std::string& path) {
    std::error_code unknown;
    return std::filesystem::is_directory(ToPath(path), unknown);
}

std::vector<NavData> LoadSceneSectors(const Scene& scene) {
    if (IsFolder(scene.navDataPath)) return Require(LoadSectors(scene.navDataPath), scene.navDataPlace);
    const Result<NavData> loaded = LoadNavData(scene.navDataPath);
    if (loaded) return {*loaded};
    Error error = loaded.GetError();
    for (const char* source : {".obj", ".gltf", ".glb", ".gset", ".mesh", ".map", ".bin"}) {
        if (error.code == ErrorCode::BadFormat && ExtensionOf(scene.navDataPath) == source) {
            error.message += "; make one with wend bake or wend import";
        }
    }
    Refuse(scene.navDataPlace, error.message, error.code);
}

NavData JoinIntoOne(const Scene& scene) {
    const SceneWorld world(scene, {.useLandmarks = false});
    const Database& database = *world.GetDatabase();
    if (database.GetTriangleCount() == 0) return {};
    NavDataBuilder builder;
    builder.SetAgentShape(database.GetAgentShape());
    builder.SetWeldHeight(std::max(builder.GetWeldHeight(), database.GetAgentShape().climb));
    database.ForEachTriangle(
        [&](NavTriangle triangle) { builder.AddPolygon(triangle.GetCorners(), triangle.GetNavTag()); });
    database.GetNavGraph().ForEachLink([&](LinkId, const LinkInfo& link) { builder.AddLink(*link.desc); });
    float headroomLimit = kMaxCoordinate;
    for (const NavData& sector : world.GetSectors()) {
        if (sector.GetTriangleCount() != 0)
            headroomLimit = std::min(headroomLimit, sector.GetHeadroomLimit());
    }
    builder.SetHeadroomLimit(headroomLimit);
    for (const NavData& sector : world.GetSectors()) {
        for (std::size_t index = 0; headroomLimit > 0 && index < sector.GetCeilingCount(); ++index)
            builder.AddCeiling(sector.GetCeiling(index));
    }
    return Require(builder.Build(), scene.navDataPlace);
}

}  // namespace

Scene LoadSceneOrNavMesh(const std::string& path) {
    const bool isScene = ExtensionOf(path) == ".toml" && !IsFolder(path);
    return isScene ? ReadScene(TomlValue::Load(path), path) : Scene{path};
}

SceneWorld::SceneWorld(const Scene& scene, const DatabaseSettings& settings)
    : sectors_(LoadSceneSectors(scene)),
      database_(std::make_shared<Database>(settings)),
      volumes_(scene.volumes),
      volumeIds_(scene.volumes.size()) {
    for (const NavData& sector : sectors_) Require(database_->AddNavData(sector), scene.navDataPath);
    for (const SceneLink& link : scene.links) {
        links_.emplace_back(Require(database_->GetNavGraph().AddLink(link.desc), link.place), link.place);
    }
    for (std::size_t index = 0; index < volumes_.size(); ++index) {
        if (volumes_[index].appears == volumes_[index].disappears) continue;
        appearances_.push_back({volumes_[index].appears, index});
        disappearances_.push_back({volumes_[index].disappears, index});
    }
    const auto order = [](const Change& change) { return std::pair(change.time, change.volume); };
    Sort(appearances_, std::greater(), order);
    Sort(disappearances_, std::greater(), order);
    PrepareTick(0, 0);
    AddThreats(scene.threats, scene.navDataPlace);
}

void SceneWorld::PrepareTick(double begin, double end) {
    // The times of ticks are products, which miss round numbers by a hair.
    const double hair = 1e-6 * (end - begin);
    for (; !appearances_.empty() && appearances_.back().time <= end - hair; appearances_.pop_back()) {
        const std::size_t index = appearances_.back().volume;
        volumeIds_[index] = Require(database_->AddTagVolume(volumes_[index].volume), volumes_[index].place);
    }
    for (; !disappearances_.empty() && disappearances_.back().time <= begin + hair;
         disappearances_.pop_back()) {
        Require(database_->RemoveTagVolume(volumeIds_[disappearances_.back().volume]));
    }
}

void SceneWorld::AddThreats(std::span<const Threat> threats, const std::string& place) {
    std::vector<Threat> all(threats_.GetThreats().begin(), threats_.GetThreats().end());
    all.insert(all.end(), threats.begin(), threats.end());
    if (!threats.empty()) {
        threats_.BindToDatabase(database_.get());
        Require(threats_.SetThreats(all), place);
    }
    database_->Update();
}

KnownTags SceneWorld::ListTags() const {
    std::vector<std::string> names;
    for (const NavData& sector : sectors_) {
        for (const NavTag& tag : sector.GetTags()) names.push_back(tag.GetName());
    }
    database_->GetNavGraph().ForEachLink(
        [&](LinkId, const LinkInfo& link) { names.push_back(link.desc->tag.GetName()); });
    for (const SceneVolume& each : volumes_) {
        if (!each.volume.isHole) names.push_back(each.volume.tag.GetName());
    }
    return KnownTags(std::move(names));
}

std::vector<std::string> SceneWorld::ListWarnings() const {
    std::vector<std::string> warnings;
    for (const auto& [id, place] : links_) {
        if (const auto fault = DescribeMissingFloor(database_->GetNavGraph().GetLink(id)))
            warnings.push_back(place + ": the link" + *fault);
    }
    return warnings;
}

std::optional<std::string> DescribeMissingFloor(const LinkInfo& link) {
    if (link.state != LinkState::WaitingForFloor) return {};
    return std::string(" has no floor at its ") + (link.from.isWaiting ? "'from'" : "'to'") + " end";
}

std::vector<NavData> LoadAsSectors(const Scene& scene) {
    if (scene.links.empty() && scene.volumes.empty()) return LoadSceneSectors(scene);
    return {JoinIntoOne(scene)};
}

NavData LoadAsNavData(const Scene& scene) {
    return IsFolder(scene.navDataPath) ? JoinIntoOne(scene) : LoadAsSectors(scene).front();
}

}  // namespace wend::detail
