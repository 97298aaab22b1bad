#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "wend/core/coord_system.h"
#include "wend/io/bake_config.h"
#include "wend/navdata/nav_data.h"

// What the commands that read and write navmeshes have in common.
namespace wend::cli {

/// The ground and the links that a NAV argument holds.
NavData LoadNav(const std::string& path);

/// Refuses, before any long work, an output whose folder is missing or that would replace the input.
void CheckOutput(const std::string& output, const std::string& input);
/// A line on what a file holds.
std::string DescribeNav(const NavData& navData, const std::string& path);
/// Writes a `.wnav` file and prints what it holds.
void SaveNav(const NavData& navData, const std::string& path);

/// `--engine`, `--up` and `--left-handed`.
class AxisOptions {
public:
    void Declare(Options& options);
    /// Changes only what was given. An engine replaces all of `coords`, so apply `--scale` afterwards.
    void ApplyTo(CoordSystem& coords) const;
    /// Warns if `coords` are an engine's and the level is glTF, which engines convert as they export.
    void WarnIfGltf(const std::string& level, const CoordSystem& coords) const;

private:
    std::optional<CoordSystem> engine_;
    std::optional<UpAxis> up_;
    bool leftHanded_ = false;
};

/// A level in Wend's space and the right way out. Only a `.gset` brings settings.
GeometrySet ReadLevelToBake(const std::string& path, const BakeConfig& config, const AxisOptions& axes);

/// `--area ID=NAME`.
void DeclareAreaNames(Options& options, std::map<int, std::string>& areaNames);

}  // namespace wend::cli
