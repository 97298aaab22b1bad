#include "core/sealed_sections.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <boost/crc.hpp>

namespace wend::detail {
namespace {

constexpr std::size_t kSealLengthOffset = 8;
constexpr std::size_t kSealChecksumOffset = 12;
constexpr std::size_t kSealHeaderBytes = 16;
constexpr std::uint32_t kSectionIsRequired = 1;

std::uint32_t ChecksumAfterHeader(std::span<const std::byte> file) {
    boost::crc_32_type crc;
    crc.process_bytes(file.data() + kSealHeaderBytes, file.size() - kSealHeaderBytes);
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

Error FaultOf(const SealedFormat& format, ErrorCode code, const std::string& fault) {
    return {code, "the " + std::string(format.noun) + " " + fault};
}

Status CheckHeader(const SealedFormat& format, std::span<const std::byte> bytes) {
    if (bytes.empty()) return FaultOf(format, ErrorCode::BadFormat, "is empty");
    WordReader in(bytes);
    if (in.Read() != FourLetters(format.magic)) {
        return Error{ErrorCode::BadFormat, "not " + std::string(format.noun) + ": it does not begin with " +
                                               std::string(format.magic)};
    }
    const std::uint32_t version = in.Read();
    if (version > format.version) {
        return FaultOf(format, ErrorCode::Unsupported,
                       "has format version " + std::to_string(version) +
                           ", and this build reads up to version " + std::to_string(format.version) +
                           "; it needs a newer Wend");
    }
    const std::uint32_t length = in.Read();
    const std::uint32_t checksum = in.Read();
    if (in.HasFailed() || length > bytes.size())
        return FaultOf(format, ErrorCode::BadFormat,
                       "is cut off after " + std::to_string(bytes.size()) + " bytes");
    if (version == 0) return format.Damaged("there is no format version 0");
    if (length < bytes.size()) return format.Damaged("it is longer than its header says");
    if (checksum != ChecksumAfterHeader(bytes)) return format.Damaged("its checksum does not match");
    return {};
}

}  // namespace

Error SealedFormat::Damaged(const std::string& how) const {
    return FaultOf(*this, ErrorCode::BadFormat, "is damaged: " + how);
}

SectionWriter::SectionWriter(const SealedFormat& format) {
    out_.Write(FourLetters(format.magic));
    out_.Write(format.version);
    out_.Bytes().resize(kSealHeaderBytes);
}

void SectionWriter::Add(const SectionKind& kind, FunctionRef<void(WordWriter&)> write) {
    out_.Write(FourLetters(kind.name));
    out_.Write(kind.mayBeSkipped ? 0 : kSectionIsRequired);
    out_.Write(std::uint32_t{0});
    const std::size_t start = out_.Bytes().size();
    write(out_);
    StoreWord(out_.Bytes(), start - 4, static_cast<std::uint32_t>(out_.Bytes().size() - start));
}

Vector<std::byte> SectionWriter::Seal() {
    Reseal(out_.Bytes());
    return std::move(out_.Bytes());
}

Status ReadSections(const SealedFormat& format, std::span<const SectionKind> known,
                    std::span<const std::byte> bytes, FunctionRef<void(std::size_t, WordReader&)> read) {
    if (Status header = CheckHeader(format, bytes); !header) return header;
    WordReader in(bytes.subspan(kSealHeaderBytes));
    Vector<bool> found(known.size());
    while (!in.IsAtEnd()) {
        const std::string name = PrintableName(in.Read());
        const std::uint32_t flags = in.Read();
        WordReader body(in.Take(in.Read()));
        if (in.HasFailed()) return format.Damaged("section " + name + " runs past the end");
        const auto section = std::ranges::find(known, name, &SectionKind::name);
        if (section == known.end()) {
            if ((flags & kSectionIsRequired) == 0) continue;
            return FaultOf(format, ErrorCode::Unsupported,
                           "has a required section " + name + " that only a newer Wend can read");
        }
        const auto index = static_cast<std::size_t>(section - known.begin());
        if (found[index]) return format.Damaged("section " + name + " comes twice");
        found[index] = true;
        read(index, body);
        if (body.HasFailed() || !body.IsAtEnd()) return format.Damaged("section " + name + " is malformed");
    }
    for (std::size_t index = 0; index < known.size(); ++index) {
        if (!found[index] && !known[index].mayBeAbsent)
            return format.Damaged("section " + std::string(known[index].name) + " is missing");
    }
    return {};
}

void Reseal(std::span<std::byte> bytes) {
    if (bytes.size() < kSealHeaderBytes) return;
    StoreWord(bytes, kSealLengthOffset, static_cast<std::uint32_t>(bytes.size()));
    StoreWord(bytes, kSealChecksumOffset, ChecksumAfterHeader(bytes));
}

}  // namespace wend::detail
