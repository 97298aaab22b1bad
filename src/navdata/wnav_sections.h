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
};

/// The sections that this build knows, in the order in which it writes them.
std::span<const WnavSection> WnavSections();

/// Sections come in any order, so the one that may be absent is read into a storage of its own. This adds
/// that to the rest. False if they differ in their number of links.
bool AddLinkShapes(const NavDataStorage& shapes, NavDataStorage& storage);

}  // namespace wend::detail
