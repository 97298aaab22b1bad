#include "io/maps/map_reader.h"

#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "io/text/text_reader.h"

namespace wend::detail {
namespace {

/// What a spreadsheet may put between cells or around a row.
constexpr std::string_view kMapPadding = " \t,;\"";

/// A header line as its keyword and value, whatever stands between them.
std::pair<std::string, std::string_view> SplitHeaderLine(std::string_view line) {
    constexpr std::string_view kBetween = " \t,;\":=";
    const auto takeWord = [&] {
        line.remove_prefix(std::min(line.find_first_not_of(kBetween), line.size()));
        const std::string_view word = line.substr(0, line.find_first_of(kBetween));
        line.remove_prefix(word.size());
        return word;
    };
    return {ToLower(takeWord()), takeWord()};
}

int ReadMapSide(const TextReader& reader, const std::string& keyword, std::string_view value) {
    const std::optional<std::int64_t> side = ParseInteger(value);
    if (!side || *side < 1) reader.RefuseWord(value, "a " + keyword + " of 1 or more");
    reader.CheckLimit(static_cast<std::uint64_t>(*side), kMaxGridSide, "cells along a side");
    return static_cast<int>(*side);
}

/// Lines that are not part of the header, such as a title, are skipped.
void ReadMapHeader(TextReader& reader, CellMap& map) {
    while (reader.NextLine()) {
        const auto [keyword, value] = SplitHeaderLine(reader.Rest());
        if (keyword == "width") map.width = ReadMapSide(reader, keyword, value);
        if (keyword == "height") map.height = ReadMapSide(reader, keyword, value);
        if (keyword != "map" || !value.empty() || (map.width == 0 && map.height == 0)) continue;
        if (map.width == 0 || map.height == 0) reader.Refuse("the header lacks the width or the height");
        reader.CheckLimit(static_cast<std::uint64_t>(map.width) * map.height, kMaxGridCells, "grid cells");
        return;
    }
    Refuse(reader.File(), "this is not a grid map: it lacks the lines 'height H', 'width W' and 'map'");
}

MapCell ToMapCell(char letter, const TextReader& reader, std::size_t column) {
    switch (letter) {
        case '.':
        case 'G':
        case 'g': return MapCell::Ground;
        case 'S':
        case 's': return MapCell::Swamp;
        case 'W':
        case 'w': return MapCell::Water;
        case '@':
        case 'T':
        case 't':
        case 'O':
        case 'o': return MapCell::Wall;
        default: break;
    }
    const std::string shown = (letter & 0x80) == 0 ? " " + Quoted({&letter, 1}) : "";
    reader.Refuse("the cell" + shown + " in column " + std::to_string(column + 1) +
                  " is none of . G S W T @ O");
}

}  // namespace

CellMap ParseMapFile(std::string bytes, const std::string& file, const std::string& encoding) {
    TextReader reader(std::move(bytes), file, Decoding::OfMesh(encoding));
    CellMap map;
    ReadMapHeader(reader, map);
    int rows = 0;
    while (reader.NextLine()) {
        const std::size_t start = map.cells.size();
        for (const char letter : reader.Rest()) {
            if (kMapPadding.find(letter) != std::string_view::npos) continue;
            map.cells.push_back(ToMapCell(letter, reader, map.cells.size() - start));
        }
        const std::size_t length = map.cells.size() - start;
        if (length == 0) continue;
        if (++rows > map.height) reader.Refuse("more rows than the height of " + std::to_string(map.height));
        if (length != static_cast<std::size_t>(map.width)) {
            reader.Refuse("the row has " + std::to_string(length) + " cells, but the width is " +
                          std::to_string(map.width));
        }
    }
    if (rows < map.height) {
        reader.Refuse("the file is cut off after " + std::to_string(rows) + " of " +
                      std::to_string(map.height) + " rows");
    }
    return map;
}

}  // namespace wend::detail
