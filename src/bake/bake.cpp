#include "wend/bake/bake.h"

namespace wend {

Result<NavData> Bake(const LevelGeometry& /*level*/, const BakeSettings& /*settings*/) {
    return Error{ErrorCode::Unsupported, "this build cannot bake yet"};
}

}  // namespace wend
