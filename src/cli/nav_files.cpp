#include "cli/nav_files.h"

#include <filesystem>

#include "cli/console.h"
#include "core/system/paths.h"
#include "io/soup/engines.h"
#include "io/text/input_error.h"
#include "io/text/text.h"
#include "scene/scene_world.h"
#include "wend/io/import.h"
#include "wend/navdata/wnav.h"

namespace wend::cli {

NavData LoadNav(const std::string& path) {
    return detail::LoadAsNavData(detail::LoadSceneOrNavMesh(path));
}

void CheckOutput(const std::string& output, const std::string& input) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    if (output.empty()) detail::Refuse({}, "the name of the output file is empty");
    const fs::path path = detail::ToPath(output);
    if (fs::equivalent(path, detail::ToPath(input), unknown))
        detail::Refuse(output, "the output would replace the input");
    if (fs::is_directory(path, unknown)) detail::Refuse(output, "cannot write: it is a folder");
    const fs::path folder = path.parent_path();
    // The dot makes a folder of a bare drive, such as D:, too.
    if (!fs::is_directory(folder / ".", unknown)) {
        detail::Refuse(output, "cannot write: its folder does not exist");
    }
}

std::string DescribeNav(const NavData& navData, const std::string& path) {
    return detail::OnOneLine(path) + ": " + Counted(navData.GetTriangleCount(), "triangle") + ", " +
           Rounded(navData.ComputeArea()) + " square metres, " + Counted(navData.GetTags().size(), "tag") +
           ", " + Counted(navData.GetLinks().size(), "link") + "\n";
}

void SaveNav(const NavData& navData, const std::string& path) {
    detail::Require(SaveNavData(navData, path));
    Print(DescribeNav(navData, path));
}

void AxisOptions::Declare(Options& options) {
    options.Add({Option::Kind::Optional, "--engine", "NAME",
                 "The input has the axes, units and winding of godot, unity, unreal or blender",
                 [this](const std::string& text) { engine_ = detail::EngineNamed(text, "--engine"); }});
    options.Add({Option::Kind::Optional, "--up", "y|z", "The axis that points up in the input (default y)",
                 [this](const std::string& text) {
                     const std::string axis = detail::ToLower(text);
                     if (axis != "y" && axis != "z")
                         detail::Refuse("--up", "expected y or z, but found " + detail::Quoted(text));
                     up_ = axis == "y" ? UpAxis::Y : UpAxis::Z;
                 }});
    options.Flag("--left-handed", "The input's space is left-handed", leftHanded_);
}

void AxisOptions::ApplyTo(CoordSystem& coords) const {
    coords = engine_.value_or(coords);
    coords.up = up_.value_or(coords.up);
    coords.leftHanded = coords.leftHanded || leftHanded_;
}

void AxisOptions::WarnIfGltf(const std::string& level, const CoordSystem& coords) const {
    const std::string extension = detail::ExtensionOf(level);
    if ((engine_ || coords.reversedWinding) && (extension == ".gltf" || extension == ".glb"))
        Warn(level +
             ": name an engine only for its raw arrays; the glTF that it exports is converted already");
}

GeometrySet ReadLevelToBake(const std::string& path, const BakeConfig& config, const AxisOptions& axes) {
    GeometrySet set;
    if (detail::ExtensionOf(path) == ".gset") {
        if (config.coords != CoordSystem{.metresPerUnit = config.coords.metresPerUnit})
            detail::Refuse(path,
                           "a .gset is always right-handed with Y up, and wound as Recast's levels are");
        set = detail::Require(ReadGeometrySet(path, config.coords.metresPerUnit, config.encoding));
    } else {
        set.level = detail::Require(ReadLevel(path, config.coords, config.encoding));
        axes.WarnIfGltf(path, config.coords);
    }
    if (config.flip) FlipTriangles(set.level);
    return set;
}

void DeclareAreaNames(Options& options, std::map<int, std::string>& areaNames) {
    options.Add({Option::Kind::Repeated, "--area", "ID=NAME",
                 "The tag name for a Detour area id; may be repeated", [&areaNames](const std::string& text) {
                     const std::size_t equals = text.find('=');
                     const std::int64_t id = detail::ParseInteger(text.substr(0, equals)).value_or(-1);
                     if (equals == std::string::npos || equals + 1 == text.size() || id < 0 || id > 63) {
                         detail::Refuse("--area", "expected ID=NAME with an id from 0 to 63, but found " +
                                                      detail::Quoted(text));
                     }
                     areaNames[static_cast<int>(id)] = text.substr(equals + 1);
                 }});
}

}  // namespace wend::cli
