#include "grid/grid_feed.h"

#include <utility>

#include "database/database_state.h"
#include "grid/chunk_mesher.h"

namespace wend::detail {

Status GridFeed::Bind(Database* database, float radius) {
    Database* const oldDatabase = database_;
    const float oldRadius = radius_;
    Start(database, radius);
    Status status = GetStatus();
    if (!status) Start(oldDatabase, oldRadius);
    return status;
}

void GridFeed::Start(Database* database, float radius) {
    Unbind();
    if (database == nullptr) return;
    database_ = database;
    radius_ = radius;
    Access::GetState(*database).observers.Add(this);
    chunks_.resize(cells_->ChunkCount());
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) MarkStale(chunk);
    BeforeEdits();
}

void GridFeed::Unbind() {
    if (database_ == nullptr) return;
    for (const Chunk& chunk : chunks_) {
        if (chunk.sector) static_cast<void>(database_->RemoveNavData(chunk.sector));
    }
    Access::GetState(*database_).observers.Remove(this);
    OnDatabaseDestroyed();
}

void GridFeed::OnDatabaseDestroyed() {
    database_ = nullptr;
    chunks_.clear();
    stale_.clear();
    refused_.clear();
}

void GridFeed::NoteChange(GridCell cell) {
    if (database_ == nullptr) return;
    // With a radius, a blocked cell also takes a margin from its neighbours.
    const int reach = radius_ > 0 ? 1 : 0;
    for (const int row : {cell.row - reach, cell.row + reach}) {
        for (const int column : {cell.column - reach, cell.column + reach}) {
            if (cells_->Layout().Contains({column, row})) MarkStale(cells_->ChunkOf({column, row}));
        }
    }
    MarkStale(cells_->ChunkOf(cell));
}

void GridFeed::MarkStale(std::size_t chunk) {
    if (!std::exchange(chunks_[chunk].isStale, true)) stale_.push_back(chunk);
}

void GridFeed::BeforeEdits() {
    // Only an edit can have made room for a chunk that was refused.
    if (stale_.empty() && !Access::GetState(*database_).ground.IsPending()) return;
    for (const std::size_t chunk : std::exchange(refused_, {})) MarkStale(chunk);
    for (const std::size_t chunk : stale_) {
        const SectorId old = std::exchange(chunks_[chunk], {}).sector;
        if (old) static_cast<void>(database_->RemoveNavData(old));
        if (const Status status = AddChunk(chunk); !status) {
            refused_.push_back(chunk);
            refusal_ = status.GetError();
        }
    }
    stale_.clear();
}

Status GridFeed::AddChunk(std::size_t chunk) {
    const Result<NavData> ground = MeshChunk(*cells_, chunk, radius_);
    if (!ground) return ground.GetError();
    if (ground->GetTriangleCount() == 0) return {};
    const Result<SectorId> sector = database_->AddNavData(*ground);
    if (!sector) return sector.GetError();
    chunks_[chunk].sector = *sector;
    return {};
}

}  // namespace wend::detail
