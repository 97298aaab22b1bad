#pragma once

#include <boost/iterator/counting_iterator.hpp>
#include <boost/pending/disjoint_sets.hpp>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Boost's union-find, over the numbers below the count that it is made with.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) : ranks_(count), parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    /// The member that stands for the set of this one.
    std::uint32_t Find(std::uint32_t member) { return Sets().find_set(member); }
    void Join(std::uint32_t a, std::uint32_t b) { Sets().union_set(a, b); }
    /// Until the next Join(), Find() gives the least member of a set, whatever order joined it.
    void NameByLeastMember() {
        const boost::counting_iterator<std::uint32_t> first(0);
        const boost::counting_iterator<std::uint32_t> last(static_cast<std::uint32_t>(parents_.size()));
        Sets().compress_sets(first, last);
        Sets().normalize_sets(first, last);
    }

private:
    boost::disjoint_sets<std::uint32_t*, std::uint32_t*, boost::find_with_path_halving> Sets() {
        return {ranks_.data(), parents_.data()};
    }

    Vector<std::uint32_t> ranks_;
    Vector<std::uint32_t> parents_;
};

}  // namespace wend::detail
