#include "wend/navdata/wnav.h"

#include "core/files.h"
#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "core/sealed_sections.h"
#include "navdata/validate.h"
#include "navdata/wnav_sections.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

constexpr detail::SealedFormat kWnav{"WNAV", 1, ".wnav data"};

Status AddToLinks(const detail::WnavSection& section, std::span<const LinkDesc> parts,
                  std::span<LinkDesc> links) {
    if (!parts.empty() && parts.size() != links.size())
        return kWnav.Damaged("sections LINK and " + std::string(section.name) + " differ in their counts");
    for (std::size_t index = 0; index < parts.size(); ++index) section.addToLink(parts[index], links[index]);
    return {};
}

detail::Vector<std::byte> EncodeSections(const NavData& navData) {
    detail::SectionWriter writer(kWnav);
    for (const detail::WnavSection& section : detail::WnavSections()) {
        if (section.isNeeded != nullptr && !section.isNeeded(detail::Access::GetStorage(navData))) continue;
        writer.Add({.name = section.name, .mayBeSkipped = section.mayBeSkipped},
                   [&](detail::WordWriter& out) { section.write(out, detail::Access::GetStorage(navData)); });
    }
    return writer.Seal();
}

}  // namespace

std::vector<std::byte> EncodeNavData(const NavData& navData) {
    return detail::ToStdVector(EncodeSections(navData));
}

Result<NavData> DecodeNavData(std::span<const std::byte> bytes) {
    const detail::StandardFloats floats;
    const detail::Zone zone("Wend decode");
    detail::Vector<detail::SectionKind> kinds;
    for (const detail::WnavSection& section : detail::WnavSections())
        kinds.push_back({section.name, section.isNeeded != nullptr});
    detail::NavDataStorage storage;
    detail::Vector<detail::NavDataStorage> parts(kinds.size());
    const Status read = ReadSections(kWnav, kinds, bytes, [&](std::size_t index, detail::WordReader& body) {
        const detail::WnavSection& section = detail::WnavSections()[index];
        section.read(body, section.addToLink != nullptr ? parts[index] : storage);
    });
    if (!read) return read.GetError();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Status added = AddToLinks(detail::WnavSections()[index], parts[index].links, storage.links);
        if (!added) return added.GetError();
    }
    Result<NavData> navData = detail::SealStorage(std::move(storage));
    if (!navData) return kWnav.Damaged(navData.GetError().message);
    return navData;
}

Status SaveNavData(const NavData& navData, const std::string& path) {
    const detail::Vector<std::byte> bytes = EncodeSections(navData);
    if (bytes.size() > detail::kMaxFileBytes) {
        return Error{ErrorCode::LimitExceeded,
                     path + ": a .wnav file holds at most 1 GiB; use several sectors"};
    }
    return detail::WriteFileWhole(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

Result<NavData> LoadNavData(const std::string& path) {
    const Result<detail::Vector<char>> bytes = detail::ReadFileBytes(path);
    if (!bytes) return bytes.GetError();
    Result<NavData> navData = DecodeNavData(std::as_bytes(std::span(*bytes)));
    if (!navData) return Error{navData.GetError().code, path + ": " + navData.GetError().message};
    return navData;
}

}  // namespace wend
