#pragma once

#include <memory>

#include "database/landmarks/landmarks.h"
#include "database/landmarks/uncut_mesh.h"
#include "search/cone_search.h"
#include "search/flood.h"
#include "search/point_search.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Computes a LandmarkTable a slice at a time. Each round searches from one vertex of every connected
/// component at once: the one farthest from that component's landmarks so far.
class LandmarkBuilder {
public:
    /// `uncut` must be whole, and outlive the builder.
    LandmarkBuilder(const UncutMesh& uncut, const LiveMesh& live, TagCosts costs);

    /// Works on, and returns the table once it is finished.
    std::shared_ptr<const LandmarkTable> Advance(std::uint64_t& steps);
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    enum class Phase : std::uint8_t { Label, Survey, Start, Search, Gather, Record, Store, Done };

    struct Site {
        std::uint32_t component = kNone;  ///< kNone if the vertex gets no row.
        std::uint32_t edge = kNone;       ///< A polygon edge that starts at it.
        float nearest = HUGE_VALF;        ///< The cost to the nearest landmark.
    };
    class Client;

    /// Calls `work(index)` for the next indices below `count`. True when all are done.
    template <class Work>
    bool Continue(std::size_t count, std::uint64_t& steps, const Work& work);
    bool RunPhase(Client& client, std::uint64_t& steps);
    Phase NextPhase();
    bool Label(Client& client, std::uint64_t& steps);
    void Measure(std::uint32_t polygon);
    void Survey(Client& client, std::uint32_t polygon);
    void Nominate(std::uint32_t vertex);
    void Start(Client& client, std::uint32_t component);
    void Gather(std::uint32_t index);
    void Record(std::uint32_t vertex);

    const UncutMesh& uncut_;
    const LiveMesh& mesh_;
    std::shared_ptr<LandmarkTable> table_;
    float leastMultiplier_ = HUGE_VALF;

    Phase phase_ = Phase::Label;
    std::size_t cursor_ = 0;
    std::uint32_t round_ = 0;  ///< Round 0 only finds the first landmarks, and the scale.
    float farthest_ = 0;
    /// The ground's area in plan, and how much more it has in space. Whole numbers add up alike in any order.
    std::int64_t planArea_ = 0;
    std::int64_t excessArea_ = 0;
    Vector<Site> sites_;              ///< By vertex.
    Vector<float> costs_;             ///< By vertex, in this round.
    LandmarkRows rows_;               ///< By vertex.
    Vector<std::uint32_t> nominees_;  ///< By component, the vertex to search from next.
    Flood flood_;
    ConeSearch cones_;
    PointSearch points_;
};

}  // namespace wend::detail
