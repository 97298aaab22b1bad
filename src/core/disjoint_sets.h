#pragma once

#include <boost/iterator/counting_iterator.hpp>
#include <boost/pending/disjoint_sets.hpp>
#include <cstdint>

namespace wend::detail {

/// Boost's union-find, over the numbers below the count that it is made with.
using DisjointSets = boost::disjoint_sets_with_storage<boost::typed_identity_property_map<std::uint32_t>,
                                                       boost::typed_identity_property_map<std::uint32_t>,
                                                       boost::find_with_path_halving>;

/// Until the next union, find_set() gives the least member of a set, whatever order joined it.
inline void NameSetsByLeastMember(DisjointSets& sets) {
    const boost::counting_iterator<std::uint32_t> first(0);
    const boost::counting_iterator<std::uint32_t> last(static_cast<std::uint32_t>(sets.parents().size()));
    sets.compress_sets(first, last);
    sets.normalize_sets(first, last);
}

}  // namespace wend::detail
