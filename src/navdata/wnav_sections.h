#pragma once

#include <span>
#include <string_view>

#include "core/little_endian.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// One kind of section of a `.wnav` file. Readers check sizes only; the validator checks meaning.
struct WnavSection {
    std::string_view name;  ///< Four letters.
    void (*write)(WordWriter&, const NavDataStorage&);
    void (*read)(WordReader&, NavDataStorage&);
    bool (*isNeeded)(const NavDataStorage&) = nullptr;  ///< For one that may be absent.
    /// For one that says more about each link. Sections come in any order, so it is read into a storage of
    /// its own, and this then copies what it says of a link.
    void (*addToLink)(const LinkDesc& part, LinkDesc& link) = nullptr;
    bool mayBeSkipped = false;  ///< An older reader that passes over it still answers rightly.
};

/// The sections that this build knows, in the order in which it writes them.
std::span<const WnavSection> WnavSections();

}  // namespace wend::detail
