#pragma once

#include "core/memory/heap_bytes.h"
#include "search/link_stops.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Marks the faces that can be reached at all, over allowed ground and links. Its `Ground` is as described
/// in cone_search.h.
class Flood {
public:
    static constexpr std::uint32_t kUnreached = kNone;

    void Begin(const LiveMesh& mesh, const FaceLayer& layer) {
        mesh_ = &mesh;
        layer_ = &layer;
        labels_.Clear();
        labels_.Fit(layer.faces.size());
        faces_.clear();
        waitingStops_.clear();
        stops_.Begin();
    }

    /// Starts on a face. What is reached from now on gets this label; what was reached before keeps its own.
    void AddStart(std::uint32_t face, std::uint32_t label = 0) {
        label_ = label;
        labels_.Fit(layer_->faces.size());
        Reach(face);
    }

    /// Floods until nothing is left (true) or the steps run out.
    template <class Ground>
    bool Run(Ground& ground, std::uint64_t& steps) {
        labels_.Fit(layer_->faces.size());
        const auto wait = [this](std::uint32_t stop) {
            if (stop != kNone) waitingStops_.push_back(stop);
        };
        for (; steps > 0 && !faces_.empty(); --steps) {
            const std::uint32_t index = faces_.back();
            faces_.pop_back();
            const Face& face = layer_->faces[index];
            ground.Read(face);
            for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
                const Edge& side = layer_->edges[edge];
                if (side.IsWall() || HasReached(side.neighbour)) continue;
                if (ground.CostAcross(index, edge) != HUGE_VALF) Reach(side.neighbour);
            }
            mesh_->ForEachLinkNode(*layer_, index, [&](std::uint32_t node) {
                wait(stops_.WalkTo(*mesh_, node, kAnyCost, kNone));
            });
            while (!waitingStops_.empty()) {
                const std::uint32_t stop = waitingStops_.back();
                waitingStops_.pop_back();
                const Location& landing = mesh_->links.nodes[stops_[stop].node].ground;
                if (landing) Reach(mesh_->FaceOfTriangle(*layer_, landing.triangle));
                stops_.TakeLinks(*mesh_, *layer_, ground, stop, wait);
            }
        }
        return faces_.empty();
    }

    [[nodiscard]] std::uint32_t LabelOf(std::uint32_t face) const {
        const std::uint32_t* label = labels_.FindIfFits(face);
        return label != nullptr ? *label : kUnreached;
    }
    [[nodiscard]] bool HasReached(std::uint32_t face) const { return LabelOf(face) != kUnreached; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(labels_, faces_, waitingStops_, stops_);
    }

private:
    /// So large that adding a link's cost changes nothing, and each stop is therefore taken once.
    static constexpr float kAnyCost = 1e35F;

    void Reach(std::uint32_t face) {
        if (HasReached(face)) return;
        labels_.Set(face, label_);
        faces_.push_back(face);
    }

    const LiveMesh* mesh_ = nullptr;
    const FaceLayer* layer_ = nullptr;
    std::uint32_t label_ = 0;
    StampedArray<std::uint32_t> labels_;
    Vector<std::uint32_t> faces_;
    Vector<std::uint32_t> waitingStops_;
    LinkStops stops_;
};

}  // namespace wend::detail
