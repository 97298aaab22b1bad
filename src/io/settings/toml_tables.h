#pragma once

#include "io/text/toml_value.h"
#include "wend/bake/bake_settings.h"
#include "wend/navdata/link.h"

// The tables that bake configurations and scenes have in common. Each reader refuses unknown keys, but
// lets `callersKeys` pass.
namespace wend::detail {

/// `[[link]]`.
LinkDesc ReadLinkTable(const TomlValue& table, TomlKeys callersKeys = {});
/// `[[volume]]`. Its outline is checked.
BakeVolume ReadVolumeTable(const TomlValue& table, TomlKeys callersKeys = {});
/// `[[x, z], [x, z]]`: two opposite corners, in either order.
BakeRectangle ReadRectangle(const TomlValue& corners);

}  // namespace wend::detail
