#include "wend/logic/detail/bound_logic.h"

namespace wend::detail {

Error MissingUserDataError() {
    return {ErrorCode::MissingUserData,
            "the TraverseLogic declares UserData and was given none; give it some, or nullptr if it can do "
            "without"};
}

}  // namespace wend::detail
