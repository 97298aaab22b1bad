#pragma once

#include <vector>
#include "wend/query/obstructions.h"

namespace wend::detail {

inline void CopyBody(const IQuery& from, IQuery& to) {
    Access::AskFor(to, Access::GetFit(from).asked, Access::GetFit(from).isOfBot);
}

/// The places that a search's body cannot pass, along the route that the smallest body has under `logic`.
/// None if that has no route, or the body has one too.
std::vector<Obstruction> FindTightPlaces(const AStarQueryBase& search, const BodyFit& fit,
                                         const BoundLogic& logic);

}  // namespace wend::detail
