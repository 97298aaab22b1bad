#include "wend/core/result.h"

namespace wend {

const char* ToString(ErrorCode code) {
    switch (code) {
        case ErrorCode::InvalidArgument: return "invalid_argument";
        case ErrorCode::InvalidOutline: return "invalid_outline";
        case ErrorCode::InvalidMesh: return "invalid_mesh";
        case ErrorCode::InvalidCost: return "invalid_cost";
        case ErrorCode::StaleId: return "stale_id";
        case ErrorCode::SectorOverlap: return "sector_overlap";
        case ErrorCode::NotBound: return "not_bound";
        case ErrorCode::OutsideArea: return "outside_area";
        case ErrorCode::WrongUserData: return "wrong_user_data";
        case ErrorCode::WrongState: return "wrong_state";
        case ErrorCode::NoWalkableGround: return "no_walkable_ground";
        case ErrorCode::LimitExceeded: return "limit_exceeded";
        case ErrorCode::FileAccess: return "file_access";
        case ErrorCode::BadFormat: return "bad_format";
        case ErrorCode::Unsupported: return "unsupported";
        case ErrorCode::Cancelled: return "cancelled";
        case ErrorCode::MissingUserData: return "missing_user_data";
        case ErrorCode::HeadroomUnknown: return "headroom_unknown";
    }
    return "unknown";
}

}  // namespace wend
