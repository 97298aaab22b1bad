#pragma once

#include <vector>

#include "core/random.h"
#include "support/oracle/oracle_ground.h"

/// Seeded triangles over the square from the origin to (size, size). Tags are below kGroundTags.
namespace wend::test::oracle {

inline constexpr std::size_t kGroundTags = 5;

using Layout = std::vector<Triangle>;

/// A level grid whose inner vertices may be shaken.
Layout GridLayout(detail::Random& random, double size, int side, bool jitter);
/// Level ground cut by random lines and then at random points, with many slivers.
Layout SliverLayout(detail::Random& random, double size);
/// A level field of tags 0 and 1, crossed by straight strips of tag 2 that are 0.3 to 6 m wide.
Layout StripLayout(detail::Random& random, double size);
/// Two or three floors, one over the other, joined by ramps.
Layout FloorsLayout(detail::Random& random, double size);

/// Gives runs of triangles random tags.
void PaintPatches(detail::Random& random, Layout& layout);
/// Removes about this share of the triangles.
void PunchHoles(detail::Random& random, Layout& layout, double share);
/// Lifts the vertices onto waves and a ridge, so that the steepest triangle has this gradient.
void RaiseHills(detail::Random& random, Layout& layout, double size, double gradient);
/// Raises this share of the corners, the lowest, to one height.
void FillValleys(Layout& layout, double share);

/// A number between two others whose logarithm is uniform.
double LogUniform(detail::Random& random, double low, double high);

}  // namespace wend::test::oracle
