#include "bot/follow/grid_ground.h"

#include <algorithm>

#include "bot/follow/pacing.h"
#include "core/maths/ordering.h"
#include "grid/grid_patches.h"

namespace wend::detail {
namespace {

/// By place, since the id of a patch changes when a cell is added to it.
void AddDoorAt(const GridCells& cells, Vec3f place, Vector<std::uint32_t>& list) {
    const GridCell cell = cells.Layout().CellAt(place);
    if (!cells.Layout().Contains(cell)) return;
    const PatchId door{static_cast<std::uint32_t>(cells.IndexOf(cell)), kGridPatchGeneration};
    std::ranges::copy(CellsOfPatch(cells, door), std::back_inserter(list));
}

void AddDoor(const GridCells& cells, const StepSubject& subject, Vector<std::uint32_t>& list) {
    if (!subject.link && !subject.volume) AddDoorAt(cells, subject.place, list);
}

}  // namespace

void SetGrid(BotRecord& bot, const WalkGrid* grid) {
    Owned<GridGround>& ground = bot.detail->gridGround;
    if (grid != nullptr && !ground) ground = MakeOwned<GridGround>();
    if (ground && std::exchange(ground->grid, grid) != grid) ground->seen.reset();
    bot.hasGrid = grid != nullptr;
    bot.task.ignoresGrid = false;
}

void RenewClosedCells(BotRecord& bot) {
    GridGround& ground = *bot.detail->gridGround;
    const Closures* closures = bot.detail->closures.get();
    if (closures == nullptr) return;
    const std::pair now(ground.grid->GetRevision(), closures->Revision());
    if (std::exchange(ground.seen, now) == now) return;
    const GridCells& cells = Access::GetCells(*ground.grid);
    ground.closed.clear();
    for (const PatchAnchor& anchor : closures->GamesPatches()) AddDoorAt(cells, anchor.place, ground.closed);
    for (const StepSubject& subject : closures->Subjects()) AddDoor(cells, subject, ground.closed);
    ground.withAwaited = ground.closed;
    if (closures->Awaited() != nullptr) AddDoor(cells, *closures->Awaited(), ground.withAwaited);
    Sort(ground.closed);
    Sort(ground.withAwaited);
}

float RadiusOnGrid(const BotRecord& bot, const GridCells& cells) {
    const float given = bot.detail->givenSettings.radius;
    return given == kRadiusOfMesh ? cells.fedRadius : given;
}

CellWalls WallsOf(const BotRecord& bot, bool barsAwaitedDoor) {
    const GridGround& ground = *bot.detail->gridGround;
    const GridCells& cells = Access::GetCells(*ground.grid);
    CellBody body(cells.Layout(), RadiusOnGrid(bot, cells));
    // A character that follows late cannot be lined up with a gap of its very width.
    constexpr double kPlayOfLag = 0.15;
    if (IsLagging(bot)) body.Loosen(kPlayOfLag / cells.Layout().cellSize);
    return {cells,
            body,
            bot.rules.logic->kind != LogicKind::PerTriangle ? bot.rules.logic : nullptr,
            bot.rules.userData,
            barsAwaitedDoor ? ground.withAwaited : ground.closed,
            bot.IsUnderway() ? Vec2d::Of(bot.course.aim.point) : bot.stance.position};
}

MoveEnd MoveOnGround(const BotRecord& bot, const Move& move) {
    if (bot.UsesMesh()) return MoveOnMesh(bot.rules, move);
    return bot.UsesGrid() ? WallsOf(bot).Slide(move) : MoveEnd{move.face, move.to};
}

void StopAtTightCorner(const BotRecord& bot, Vec2f in, Vec3f after, Aim& corner) {
    constexpr double kSwing = 0.1;
    if (in == Vec2f{}) return;
    const CellWalls walls = WallsOf(bot);
    const Vec2d point = Vec2d::Of(corner.point);
    const Vec2d beyond = walls.Slide({kNone, point, point + Vec2d::Of(in) * (kSwing / Length(in))}).position;
    if (walls.body.Half() > 0 && !walls.IsClear(beyond, Vec2d::Of(after)))
        corner.exitSpeed = corner.overshoot = 0;
}

}  // namespace wend::detail
