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
};

/// The sections that this build knows, in the order in which it writes them. A file must have them all.
std::span<const WnavSection> WnavSections();

}  // namespace wend::detail
