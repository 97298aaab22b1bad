#pragma once

#include <span>
#include <string>

#include "wend/debug/svg_picture.h"

namespace wend::detail {

/// Divides the heights of the ground into bands, each about a round height. Lower ones are shaded darker.
class HeightBands {
public:
    /// No bands, as for level ground.
    HeightBands() = default;
    /// Looks only at the triangles.
    explicit HeightBands(std::span<const DrawnShape> shapes);

    /// Zero if the ground is level. Band 0 is the lowest.
    [[nodiscard]] int GetCount() const { return count_; }
    /// In metres, from one band to the next.
    [[nodiscard]] float GetStep() const { return step_; }
    [[nodiscard]] int BandAt(float height) const;
    /// The round height that stands for a band.
    [[nodiscard]] float HeightOf(int band) const { return static_cast<float>(first_ + band) * step_; }
    /// All space that is in a band.
    [[nodiscard]] Box3f SlabOf(int band) const;
    /// False for a band whose ground keeps the colours of its tags.
    [[nodiscard]] bool IsShaded(int band) const;
    /// The attributes of the shade that is laid over the ground of a band.
    [[nodiscard]] std::string ShadeOf(int band) const;

private:
    [[nodiscard]] int StepsTo(float height) const;
    /// The opacity of a band's shade. It is negative for one that lightens.
    [[nodiscard]] float DarknessOf(int band) const;

    float step_ = 1;
    int first_ = 0;  ///< The height of band 0, in steps.
    int count_ = 0;
    int commonest_ = 0;      ///< The band with the most ground,
    float commonShare_ = 0;  ///< and how much of all ground that is.
};

}  // namespace wend::detail
