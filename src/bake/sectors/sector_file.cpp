#include "bake/sectors/sector_file.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "core/files.h"
#include "core/sealed_sections.h"
#include "core/system/paths.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/wnav.h"

namespace wend {
namespace detail {
namespace {

constexpr std::string_view kSectorPrefix = "sector_";
constexpr std::size_t kWnavHeaderBytes = 16;
constexpr SectionKind kBakeSection{.name = "BAKE", .mayBeSkipped = true};

std::string_view AsText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::optional<WordReader> FindBakeSection(std::span<const std::byte> file) {
    WordReader in(file.subspan(kWnavHeaderBytes));
    while (!in.IsAtEnd()) {
        const std::string_view name = AsText(in.Take(4));
        in.Read();  // Its flags.
        const WordReader body(in.Take(in.Read()));
        if (name == kBakeSection.name) return body;
    }
    return {};
}

SectorFile DecodeSectorFile(std::span<const std::byte> bytes) {
    using Kind = SectorFile::Kind;
    const Result<NavData> ground = DecodeNavData(bytes);
    if (!ground) {
        const bool wasNavMesh = std::string_view("WNAV").starts_with(AsText(bytes).substr(0, 4));
        return {wasNavMesh ? Kind::Damaged : Kind::NoNavMesh};
    }
    std::optional<WordReader> in = FindBakeSection(bytes);
    if (!in) return {Kind::OtherNavMesh};
    const std::uint64_t low = in->Read();
    SectorFile file{Kind::Baked, {low | std::uint64_t{in->Read()} << 32U, *ground}};
    if (const std::span<const std::byte> untrimmed = in->Take(in->Read()); !untrimmed.empty()) {
        const Result<NavData> whole = DecodeNavData(untrimmed);
        if (!whole) return {Kind::Damaged};
        file.sector.whole = *whole;
    }
    return in->HasFailed() ? SectorFile{Kind::Damaged} : file;
}

}  // namespace

std::optional<SectorSquare> SquareOfFileName(std::string_view name) {
    if (!name.starts_with(kSectorPrefix)) return {};
    const char* const end = name.data() + name.size();
    SectorSquare square;
    const char* const between = std::from_chars(name.data() + kSectorPrefix.size(), end, square.x).ptr;
    if (between != end) std::from_chars(between + 1, end, square.z);
    return square.GetFileName() == name ? std::optional(square) : std::nullopt;
}

Result<SectorFile> ReadSectorFile(const std::string& path) {
    std::error_code unknown;
    const std::filesystem::file_status status = std::filesystem::status(ToPath(path), unknown);
    if (status.type() == std::filesystem::file_type::not_found) return SectorFile();
    if (!unknown && !is_regular_file(status))
        return Error{ErrorCode::FileAccess, path + ": it has the name of a sector, but is not a file"};
    const Result<std::string> bytes = ReadFile(path);
    if (!bytes) return bytes.GetError();
    return DecodeSectorFile(std::as_bytes(std::span(*bytes)));
}

Status WriteSectorFile(const std::string& path, const BakedSector& sector) {
    SectionWriter writer({.magic = "WNAV"});
    writer.Add(kBakeSection, [&](WordWriter& out) {
        out.Write(static_cast<std::uint32_t>(sector.digest));
        out.Write(static_cast<std::uint32_t>(sector.digest >> 32U));
        out.WriteText(AsText(sector.whole ? EncodeNavData(*sector.whole) : std::vector<std::byte>()));
    });
    const Vector<std::byte> record = writer.Seal();
    std::vector<std::byte> bytes = EncodeNavData(sector.ground);
    std::ranges::copy(std::span(record).subspan(kWnavHeaderBytes), std::back_inserter(bytes));
    if (bytes.size() > kMaxFileBytes)
        return Error{ErrorCode::LimitExceeded,
                     path + ": a .wnav file holds at most 1 GiB; lower the sector size"};
    Reseal(bytes);
    return WriteFileWhole(path, AsText(bytes));
}

}  // namespace detail

std::string SectorSquare::GetFileName() const {
    return std::string(detail::kSectorPrefix) + std::to_string(x) + "_" + std::to_string(z) + ".wnav";
}

}  // namespace wend
