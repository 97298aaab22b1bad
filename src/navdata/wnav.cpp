#include "wend/navdata/wnav.h"

#include <algorithm>
#include <boost/crc.hpp>

#include "core/files.h"
#include "navdata/validate.h"
#include "navdata/wnav_seal.h"
#include "navdata/wnav_sections.h"

namespace wend {
namespace detail {
namespace {

constexpr std::string_view kWnavMagic = "WNAV";
constexpr std::uint32_t kWnavVersion = 1;
constexpr std::size_t kWnavLengthOffset = 8;
constexpr std::size_t kWnavChecksumOffset = 12;
constexpr std::size_t kWnavHeaderBytes = 16;
constexpr std::uint32_t kSectionIsRequired = 1;

std::uint32_t WnavChecksum(std::span<const std::byte> file) {
    boost::crc_32_type crc;
    crc.process_bytes(file.data() + kWnavHeaderBytes, file.size() - kWnavHeaderBytes);
    return crc.checksum();
}

std::uint32_t FourLetters(std::string_view name) {
    return WordReader(std::as_bytes(std::span(name))).Read();
}

std::string PrintableName(std::uint32_t name) {
    std::string text;
    for (int shift = 0; shift < 32; shift += 8) {
        const auto letter = static_cast<char>(name >> shift);
        text += letter >= ' ' && letter <= '~' ? letter : '?';
    }
    return text;
}

Error DamagedWnav(const std::string& how) {
    return {ErrorCode::BadFormat, "the .wnav data is damaged: " + how};
}

Status CheckWnavHeader(std::span<const std::byte> bytes) {
    WordReader in(bytes);
    if (in.Read() != FourLetters(kWnavMagic)) {
        return Error{ErrorCode::BadFormat, bytes.empty() ? "the .wnav data is empty"
                                                         : "not .wnav data: it does not begin with WNAV"};
    }
    const std::uint32_t version = in.Read();
    if (version > kWnavVersion) {
        return Error{ErrorCode::Unsupported, "the .wnav data has format version " + std::to_string(version) +
                                                 ", and this build reads up to version " +
                                                 std::to_string(kWnavVersion) + "; it needs a newer Wend"};
    }
    const std::uint32_t length = in.Read();
    const std::uint32_t checksum = in.Read();
    if (in.HasFailed() || length > bytes.size()) {
        return Error{ErrorCode::BadFormat,
                     "the .wnav data is cut off after " + std::to_string(bytes.size()) + " bytes"};
    }
    if (version == 0) return DamagedWnav("there is no format version 0");
    if (length < bytes.size()) return DamagedWnav("it is longer than its header says");
    if (checksum != WnavChecksum(bytes)) return DamagedWnav("its checksum does not match");
    return {};
}

Status ReadWnavSections(WordReader in, NavDataStorage& storage) {
    const std::span<const WnavSection> known = WnavSections();
    std::vector<bool> found(known.size());
    while (!in.IsAtEnd()) {
        const std::string name = PrintableName(in.Read());
        const std::uint32_t flags = in.Read();
        WordReader body(in.Take(in.Read()));
        if (in.HasFailed()) return DamagedWnav("section " + name + " runs past the end");
        const auto section = std::ranges::find(known, name, &WnavSection::name);
        if (section == known.end()) {
            if ((flags & kSectionIsRequired) == 0) continue;
            return Error{ErrorCode::Unsupported, "the .wnav data has a required section " + name +
                                                     " that only a newer Wend can read"};
        }
        const auto index = static_cast<std::size_t>(section - known.begin());
        if (found[index]) return DamagedWnav("section " + name + " comes twice");
        found[index] = true;
        section->read(body, storage);
        if (body.HasFailed() || !body.IsAtEnd()) return DamagedWnav("section " + name + " is malformed");
    }
    for (std::size_t index = 0; index < known.size(); ++index) {
        if (!found[index]) return DamagedWnav("section " + std::string(known[index].name) + " is missing");
    }
    return {};
}

}  // namespace

void ResealWnav(std::span<std::byte> bytes) {
    if (bytes.size() < kWnavHeaderBytes) return;
    StoreWord(bytes, kWnavLengthOffset, static_cast<std::uint32_t>(bytes.size()));
    StoreWord(bytes, kWnavChecksumOffset, WnavChecksum(bytes));
}

}  // namespace detail

std::vector<std::byte> EncodeNavData(const NavData& navData) {
    detail::WordWriter out;
    std::vector<std::byte>& bytes = out.Bytes();
    out.Write(detail::FourLetters(detail::kWnavMagic));
    out.Write(detail::kWnavVersion);
    bytes.resize(detail::kWnavHeaderBytes);
    for (const detail::WnavSection& section : detail::WnavSections()) {
        out.Write(detail::FourLetters(section.name));
        out.Write(detail::kSectionIsRequired);
        out.Write(std::uint32_t{0});
        const std::size_t start = bytes.size();
        section.write(out, detail::Access::GetStorage(navData));
        detail::StoreWord(bytes, start - 4, static_cast<std::uint32_t>(bytes.size() - start));
    }
    detail::ResealWnav(bytes);
    return std::move(bytes);
}

Result<NavData> DecodeNavData(std::span<const std::byte> bytes) {
    if (const Status header = detail::CheckWnavHeader(bytes); !header) return header.GetError();
    detail::NavDataStorage storage;
    const detail::WordReader sections(bytes.subspan(detail::kWnavHeaderBytes));
    if (const Status read = detail::ReadWnavSections(sections, storage); !read) return read.GetError();
    Result<NavData> navData = detail::SealStorage(std::move(storage));
    if (!navData) return detail::DamagedWnav(navData.GetError().message);
    return navData;
}

Status SaveNavData(const NavData& navData, const std::string& path) {
    const std::vector<std::byte> bytes = EncodeNavData(navData);
    if (bytes.size() > detail::kMaxFileBytes) {
        return Error{ErrorCode::LimitExceeded,
                     path + ": a .wnav file holds at most 1 GiB; use several sectors"};
    }
    return detail::WriteFileWhole(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

Result<NavData> LoadNavData(const std::string& path) {
    const Result<std::string> bytes = detail::ReadFile(path);
    if (!bytes) return bytes.GetError();
    Result<NavData> navData = DecodeNavData(std::as_bytes(std::span(*bytes)));
    if (!navData) return Error{navData.GetError().code, path + ": " + navData.GetError().message};
    return navData;
}

}  // namespace wend
