#include "wend/query/lookup_result.h"

namespace wend {

const char* ToString(LookupResult result) {
    switch (result) {
        case LookupResult::NotDone: return "not_done";
        case LookupResult::Found: return "found";
        case LookupResult::NoneInReach: return "none_in_reach";
        case LookupResult::StartOutside: return "start_outside";
        case LookupResult::StartForbidden: return "start_forbidden";
        case LookupResult::DataChanged: return "data_changed";
        case LookupResult::Cancelled: return "cancelled";
        case LookupResult::InvalidCost: return "invalid_cost";
        case LookupResult::InvalidInput: return "invalid_input";
        case LookupResult::NotBound: return "not_bound";
        case LookupResult::MissingUserData: return "missing_user_data";
        case LookupResult::StartTooTight: return "start_too_tight";
        case LookupResult::HeadroomUnknown: return "headroom_unknown";
    }
    return "unknown";
}

}  // namespace wend
