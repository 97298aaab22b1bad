#pragma once

#include <string_view>

#include "wend/core/export.h"
#include "wend/database/database.h"
#include "wend/debug/draw_sink.h"
#include "wend/logic/detail/bound_logic.h"
#include "wend/path/path.h"

namespace wend {
namespace detail {
WEND_API void DrawDatabase(IDrawSink& sink, const Database& database, const LogicTable& logic,
                           void* userData);
}

/// Draws the ground, walls, tag borders and links as `Logic` sees them: with its costs, and with what it
/// forbids marked as refused. A tag border is reported once for each way over it.
template <TraverseLogic Logic = DefaultTraverseLogic>
void DrawDatabase(IDrawSink& sink, const Database& database,
                  UserDataOf<Logic>* userData = detail::NoUserData<Logic>()) {
    detail::DrawDatabase(sink, database, detail::kLogicTable<Logic>, detail::EraseUserData(userData));
}

/// Draws a path's edges, its start and its goal. An empty path draws nothing.
WEND_API void DrawPath(IDrawSink& sink, const Path& path, std::string_view label = {});

}  // namespace wend
