#include "io/maps/query_reader.h"

#include <algorithm>
#include <array>

#include "core/files.h"
#include "io/text/csv_table.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

using Row = std::vector<std::string>;

constexpr std::size_t kAbsent = std::string::npos;
constexpr std::size_t kExpectedColumn = 6;
constexpr std::array<const char*, 7> kColumnNames{"from_x", "from_y", "from_z",  "to_x",
                                                  "to_y",   "to_z",   "expected"};
constexpr std::array kFieldSeparators{',', ';', '\t', '|', ' '};

/// Where the values of a query stand in a row.
struct QueryLayout {
    char separator = ',';
    bool isScenario = false;
    Row header;
    std::array<std::size_t, 7> columns{kAbsent, kAbsent, kAbsent, kAbsent, kAbsent, kAbsent, kAbsent};

    [[nodiscard]] std::size_t FoundCount() const {
        return columns.size() - std::ranges::count(columns, kAbsent);
    }
};

/// "From X (m)" and "from_x" both become "fromx".
std::string ColumnKey(std::string_view name) {
    std::string key = ToLower(name);
    if (key.ends_with("(m)") || key.ends_with("[m]")) key.resize(key.size() - 3);
    std::erase_if(key, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return key;
}

QueryLayout LayoutOfHeader(TextReader& reader, char separator) {
    QueryLayout layout{.separator = separator, .header = SplitRow(reader, separator, false)};
    for (std::size_t field = 0; field < layout.header.size(); ++field) {
        const std::string key = ColumnKey(layout.header[field]);
        for (std::size_t k = 0; k < kColumnNames.size(); ++k) {
            if (key != ColumnKey(kColumnNames[k])) continue;
            if (layout.columns[k] != kAbsent)
                reader.Refuse(std::string("two columns are named ") + kColumnNames[k]);
            layout.columns[k] = field;
        }
    }
    return layout;
}

/// The column that a header lacks. It may lack both heights.
const char* MissingColumn(const QueryLayout& layout) {
    const bool flat = layout.columns[1] == kAbsent && layout.columns[4] == kAbsent;
    for (std::size_t k = 0; k < kExpectedColumn; ++k) {
        if (layout.columns[k] == kAbsent && !(flat && k % 3 == 1)) return kColumnNames[k];
    }
    return nullptr;
}

bool IsVersionLine(std::string_view line) {
    const std::string key = ColumnKey(line);
    return key.starts_with("version") && key.find_first_not_of("0123456789", 7) == std::string::npos;
}

/// A spreadsheet's #N/A or an id such as #7 is no comment: skipping its row would shift every answer.
bool IsCommentLine(std::string_view line) {
    return line == "#" || line.starts_with("# ");
}

/// Moves the reader to the header, past any title above it.
QueryLayout FindHeader(TextReader& reader) {
    constexpr int kMostTitleLines = 100;
    std::string nearMiss;
    std::size_t nearMissCount = 1;
    std::size_t versionLine = 0;
    for (int line = 0; line < kMostTitleLines && reader.NextLine(); ++line) {
        if (versionLine == 0 && IsVersionLine(reader.Line())) versionLine = reader.LineNumber();
        for (const char separator : kFieldSeparators) {
            QueryLayout layout = LayoutOfHeader(reader, separator);
            const char* const missing = MissingColumn(layout);
            if (missing == nullptr) return layout;
            if (layout.FoundCount() <= nearMissCount) continue;
            nearMissCount = layout.FoundCount();
            nearMiss = reader.Place() + ": the header has no column " + missing;
        }
    }
    if (!nearMiss.empty()) Refuse({}, nearMiss);
    if (versionLine == 0) {
        Refuse(reader.File(),
               "found neither the header from_x,from_y,from_z,to_x,to_y,to_z nor the "
               "'version' line of a .scen file");
    }
    reader.Rewind();
    while (reader.LineNumber() < versionLine) reader.NextLine();
    return {.separator = ' ', .isScenario = true, .columns = {0, kAbsent, 1, 2, kAbsent, 3, 4}};
}

/// The last five fields of `bucket map width height sx sy gx gy length`; the map's name may hold blanks.
Row SplitScenarioRow(TextReader& reader) {
    constexpr std::size_t kFields = 9;
    const auto isNumeric = [](const std::string& field) {
        return !field.empty() && field.find_first_not_of("0123456789") == std::string::npos;
    };
    if (reader.Rest().find_first_not_of(",;|\t\" ") == std::string_view::npos) return {};
    for (const char separator : {'\t', ';', '|', ' ', ','}) {
        Row row = SplitRow(reader, separator, false);
        std::erase(row, "");
        if (row.size() < kFields || (row.size() > kFields && separator != ' ')) continue;
        // Without this, a row that lacks a value and has a blank in its name would be read shifted.
        if (!isNumeric(row[row.size() - 7]) || (row.size() > kFields && isNumeric(row[row.size() - 8])))
            continue;
        return {row.end() - 5, row.end()};
    }
    reader.Refuse("expected the nine values 'bucket map width height sx sy gx gy length'");
}

/// Calls `visit` with the fields of each row that holds a query.
template <class Visit>
void ForEachQueryRow(TextReader& reader, const Visit& visit) {
    reader.Rewind();
    const QueryLayout layout = FindHeader(reader);
    while (reader.NextLine()) {
        if (IsCommentLine(reader.Rest()) || (layout.isScenario && IsVersionLine(reader.Line()))) continue;
        Row row = layout.isScenario ? SplitScenarioRow(reader) : SplitRow(reader, layout.separator, true);
        if (row == layout.header) continue;
        while (!row.empty() && row.back().empty()) row.pop_back();
        if (row.empty()) continue;
        if (!layout.isScenario && row.size() > layout.header.size()) {
            reader.Refuse("the row has " + std::to_string(row.size()) + " values, but the header has " +
                          std::to_string(layout.header.size()) + "; decimal commas need ';' between values");
        }
        row.resize(std::max(row.size(), layout.header.size()));
        visit(row);
    }
}

QueryRecord ToQueryRecord(const Row& row, const QueryLayout& layout, const NumberStyle& style,
                          const TextReader& reader) {
    std::array<float, 6> values{};
    for (std::size_t k = 0; k < values.size(); ++k) {
        if (layout.columns[k] == kAbsent) continue;
        values[k] = reader.ToCoordinate(style.Read(row[layout.columns[k]], kColumnNames[k], reader));
    }
    QueryRecord record{{values[0], values[1], values[2]}, {values[3], values[4], values[5]}};
    record.hasHeights = layout.columns[1] != kAbsent;
    if (layout.columns[kExpectedColumn] != kAbsent) {
        // Anything may stand here, such as "unreachable": no query depends on it.
        record.expected = style.TryRead(row[layout.columns[kExpectedColumn]]);
    }
    return record;
}

}  // namespace

std::vector<QueryRecord> ParseQueries(std::string bytes, const std::string& file,
                                      const std::string& encoding) {
    TextReader reader(std::move(bytes), file, Decoding::OfQueries(encoding));
    const QueryLayout layout = FindHeader(reader);
    NumberStyle style(layout.separator);
    std::size_t count = 0;
    ForEachQueryRow(reader, [&](const Row& row) {
        reader.CheckLimit(++count, kMaxQueries, "queries");
        for (const std::size_t column : layout.columns) {
            if (column != kAbsent) style.Learn(row[column]);
        }
    });
    std::vector<QueryRecord> records;
    records.reserve(count);
    ForEachQueryRow(reader,
                    [&](const Row& row) { records.push_back(ToQueryRecord(row, layout, style, reader)); });
    return records;
}

}  // namespace wend::detail

wend::Result<std::vector<wend::QueryRecord>> wend::ReadQueries(const std::string& path,
                                                               const std::string& encoding) {
    using namespace detail;
    return Guarded<Result<std::vector<QueryRecord>>>(
        path, [&] { return ParseQueries(Require(ReadFile(path, kMaxInputBytes)), path, encoding); });
}
