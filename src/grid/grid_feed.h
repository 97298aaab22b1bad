#pragma once

#include <cstddef>

#include "core/memory/heap_bytes.h"
#include "database/observers.h"
#include "grid/grid_cells.h"
#include "wend/core/detail/memory.h"
#include "wend/database/database.h"

namespace wend::detail {

/// Keeps one sector in a Database for each chunk of a grid.
class GridFeed final : public DatabaseObserver {
public:
    explicit GridFeed(const GridCells& cells) : cells_(&cells) {}
    ~GridFeed() override { Unbind(); }
    GridFeed(const GridFeed&) = delete;
    GridFeed& operator=(const GridFeed&) = delete;

    /// If the database refuses a chunk, the old one, if any, is fed as before.
    Status Bind(Database* database, float radius);
    [[nodiscard]] Database* GetDatabase() const { return database_; }
    void NoteChange(GridCell cell);
    Status GetStatus() const { return refused_.empty() ? Status() : Status(refusal_); }

    void BeforeEdits() override;
    void OnDatabaseDestroyed() override;
    [[nodiscard]] bool IsPending() const override { return !stale_.empty(); }
    /// With the cells.
    [[nodiscard]] std::size_t GetMemoryUsage() const override {
        return HeapBytes(*cells_, chunks_, stale_, refused_);
    }

private:
    struct Chunk {
        SectorId sector;
        bool isStale = false;
    };

    void Start(Database* database, float radius);
    void Unbind();
    void MarkStale(std::size_t chunk);
    Status AddChunk(std::size_t chunk);

    const GridCells* cells_;
    Database* database_ = nullptr;
    float radius_ = 0;
    Vector<Chunk> chunks_;
    Vector<std::size_t> stale_;
    Vector<std::size_t> refused_;
    Error refusal_;
};

}  // namespace wend::detail
