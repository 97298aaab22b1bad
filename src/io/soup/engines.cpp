#include "io/soup/engines.h"

#include "io/text/input_error.h"
#include "io/text/text.h"

namespace wend::detail {

CoordSystem EngineNamed(std::string_view name, const std::string& place) {
    const std::string engine = ToLower(name);
    if (engine == "godot") return CoordSystem::Godot();
    if (engine == "unity") return CoordSystem::Unity();
    if (engine == "unreal") return CoordSystem::Unreal();
    if (engine == "blender") return CoordSystem::Blender();
    Refuse(place, "expected godot, unity, unreal or blender, but found " + Quoted(name));
}

}  // namespace wend::detail
