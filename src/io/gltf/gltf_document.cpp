#include "io/gltf/gltf_document.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "core/little_endian.h"
#include "io/gltf/gltf_extensions.h"
#include "io/gltf/gltf_text.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

using Json = nlohmann::json;

constexpr std::uint32_t kGlbJsonChunk = 0x4E4F534A;
constexpr std::uint32_t kGlbBinaryChunk = 0x004E4942;

struct GlbChunks {
    std::string json;
    std::string binary;
};

GlbChunks SplitGlb(std::string_view bytes, const std::string& file) {
    WordReader reader(std::as_bytes(std::span(bytes)).subspan(4));
    const std::uint32_t version = reader.Read();
    if (reader.Read() > bytes.size() || reader.HasFailed()) Refuse(file, "the GLB file is cut off");
    if (version != 2)
        Refuse(file, "GLB version " + std::to_string(version) + " is not supported", ErrorCode::Unsupported);
    GlbChunks chunks;
    while (!reader.IsAtEnd() && chunks.binary.empty()) {
        const std::uint32_t length = reader.Read();
        const std::uint32_t type = reader.Read();
        const std::span<const std::byte> data = reader.Take(length);
        if (reader.HasFailed()) Refuse(file, "a chunk of the GLB file is cut off");
        const std::string_view content(reinterpret_cast<const char*>(data.data()), data.size());
        if (type == kGlbJsonChunk) chunks.json = content.substr(0, content.find('\0'));
        if (type == kGlbBinaryChunk) chunks.binary = content;
    }
    return chunks;
}

/// Both JSON libraries copy and write by recursion, and need far more room than the text.
void CheckJsonSize(std::string_view text, const std::string& file) {
    std::size_t depth = 0;
    std::size_t values = 0;
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '\\') ++at;
        if (letter == '"') inString = !inString;
        if (inString) continue;
        const bool opens = letter == '[' || letter == '{';
        if (opens) CheckLimit(file, ++depth, kMaxNesting, "levels of nesting");
        if (opens || letter == ',') CheckLimit(file, ++values, kMaxJsonValues, "JSON values");
        if ((letter == ']' || letter == '}') && depth > 0) --depth;
    }
}

Json ParseGltfJson(const GltfText& text, const std::string& file) {
    CheckJsonSize(text.Get(), file);
    try {
        return Json::parse(text.Get());
    } catch (const Json::exception& fault) {
        std::string_view cause = fault.what();
        cause.remove_prefix(cause.find("] ") + 2);
        Refuse(file, "bad JSON: " + OnOneLine(cause.substr(0, cause.find("; last read")).substr(0, 200)) +
                         text.HintForBadJson());
    }
}

void CheckGltfVersion(const Json& root, const std::string& file) {
    if (!root.is_object() || !root.contains("asset")) Refuse(file, "this is not glTF: it has no 'asset'");
    if (root["asset"].is_object() && root["asset"].value("version", Json()).dump().starts_with("\"1")) {
        Refuse(file, "glTF 1 is not supported; export glTF 2", ErrorCode::Unsupported);
    }
}

enum class GltfKind : std::uint8_t { Other, Whole, Wholes, Reals };

/// What the member `key` of the object at `path` must be.
GltfKind KindOfMember(std::string_view path, std::string_view key) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::find(keys, key) != keys.end();
    };
    if (path.ends_with("attributes.")) return GltfKind::Whole;
    if (key == "mode") return path.starts_with("meshes") ? GltfKind::Whole : GltfKind::Other;
    if (isOneOf({"children", "nodes", "joints"})) return GltfKind::Wholes;
    if (isOneOf({"matrix", "translation", "rotation", "scale", "weights"})) return GltfKind::Reals;
    return isOneOf({"mesh", "skin", "scene", "indices", "material", "POSITION", "inverseBindMatrices",
                    "bufferView", "buffer", "byteOffset", "byteLength", "byteStride", "count"})
               ? GltfKind::Whole
               : GltfKind::Other;
}

/// tinygltf takes a value of the wrong type for an absent one, which would move or drop geometry.
void CheckGltfTypes(const Json& value, const std::string& path, const std::string& file) {
    for (const auto& entry : value.items()) {
        const std::string& key = entry.key();
        const GltfKind kind = KindOfMember(path, key);
        const bool isList = entry.value().is_array();
        const std::span<const Json> items =
            isList ? std::span(entry.value().get_ref<const Json::array_t&>()) : std::span(&entry.value(), 1);
        // The file's list of nodes and a sparse accessor's indices share their keys with numbers.
        const bool mayBeObject =
            kind == GltfKind::Other || (path.empty() && key == "nodes") || path.ends_with("sparse.");
        for (std::size_t k = 0; k < items.size(); ++k) {
            const Json& item = items[k];
            const auto place = [&] {
                return path + key.substr(0, 40) + (isList ? "[" + std::to_string(k) + "]" : "");
            };
            if (item.is_object() && mayBeObject) {
                CheckGltfTypes(item, place() + ".", file);
            } else if (kind == GltfKind::Other) {
                continue;
            } else if (isList == (kind == GltfKind::Whole) || !item.is_number()) {
                Refuse(file, OnOneLine(place()) + " has a value of the wrong type");
            } else if (kind != GltfKind::Reals &&
                       !(item.is_number_unsigned() && item.get<std::uint64_t>() <= 0x7FFFFFFF)) {
                Refuse(file, OnOneLine(place()) + " must be a whole number from 0 to 2147483647");
            }
        }
    }
}

/// Leaves out textures, animations and the like, so that no fault in them can stop the load.
Json KeepGeometry(Json& root) {
    Json kept{{"asset", {{"version", "2.0"}}}};
    for (const char* key :
         {"scene", "scenes", "nodes", "meshes", "skins", "accessors", "bufferViews", "buffers"}) {
        if (root.contains(key)) kept[key] = std::move(root[key]);
    }
    KeepReadExtensions(kept);
    for (const Json& material : root["materials"]) {
        const bool named = material.contains("name") && material["name"].is_string();
        const bool twoSided = material.contains("doubleSided") && material["doubleSided"] == true;
        kept["materials"].push_back(
            {{"name", named ? material["name"] : Json("")}, {"doubleSided", twoSided}});
    }
    return kept;
}

/// The items of a list in an object; none if either is something else.
std::span<const Json> GltfItems(const Json& owner, const char* key) {
    const auto list = owner.find(key);
    if (list == owner.end() || !list->is_array()) return {};
    return list->get_ref<const Json::array_t&>();
}

/// Only the names of materials in use, and the paths of buffers, outlive the load.
void CheckKeptNames(const Json& root, const GltfText& source) {
    const auto check = [&](const char* list, std::size_t index, const char* key) {
        const std::span<const Json> items = GltfItems(root, list);
        if (index >= items.size() || !items[index].contains(key) || !items[index][key].is_string()) return;
        source.CheckKept(items[index][key].get_ref<const std::string&>(), list,
                         list + ("[" + std::to_string(index) + "].") + key);
    };
    for (std::size_t index = 0; index < GltfItems(root, "buffers").size(); ++index)
        check("buffers", index, "uri");
    std::set<std::size_t> used;
    for (const Json& mesh : GltfItems(root, "meshes")) {
        for (const Json& primitive : GltfItems(mesh, "primitives")) {
            const auto material = primitive.find("material");
            if (material != primitive.end() && material->is_number())
                used.insert(material->get<std::size_t>());
        }
    }
    for (const std::size_t index : used) check("materials", index, "name");
}

/// Leaves tinygltf only the buffers that are in the text, and a stand-in for each other one. It then needs no
/// file callbacks, which differ between its versions.
std::vector<GltfBufferSource> DetachBuffers(Json& root, const std::string& file) {
    const std::string plainData = "data:application/octet-stream;base64,";
    std::vector<GltfBufferSource> sources(GltfItems(root, "buffers").size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        Json& buffer = root["buffers"][index];
        const std::string place = file + ": buffer " + std::to_string(index);
        if (!buffer.contains("byteLength")) Refuse(place, "it has no byteLength");
        if (buffer.contains("uri") && !buffer["uri"].is_string()) Refuse(place, "its uri is not text");
        GltfBufferSource& source = sources[index];
        source.length = buffer.value("byteLength", std::size_t{0});
        std::string uri = buffer.value("uri", "");
        source.isInText = uri.starts_with("data:");
        if (source.isInText) {
            const std::string_view head = std::string_view(uri).substr(0, uri.find(',') + 1);
            if (!head.ends_with(";base64,")) Refuse(place, "its data is not in base64");
            buffer["uri"] = uri.replace(0, head.size(), plainData);
        } else {
            source.uri = std::move(uri);
            buffer = {{"byteLength", 1}, {"uri", plainData + "AA=="}};
        }
    }
    return sources;
}

/// Older versions of tinygltf refuse indices without a buffer view, as sparse and Draco ones are. So such
/// accessors borrow a view while it parses.
tinygltf::Model ParseGltfModel(Json root, const std::string& file) {
    const std::size_t viewCount = GltfItems(root, "bufferViews").size();
    std::vector<std::size_t> borrowers;
    for (std::size_t index = 0; index < GltfItems(root, "accessors").size(); ++index) {
        Json& accessor = root["accessors"][index];
        if (accessor.is_object() && accessor.emplace("bufferView", viewCount).second)
            borrowers.push_back(index);
    }
    if (viewCount == 0) root["bufferViews"] = Json::array();
    root["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 1}});
    const std::string text = std::exchange(root, {}).dump();

    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        Refuse(file, "bad glTF: " + std::string(Trim(OnOneLine(error.substr(0, 200)))));
    }
    model.bufferViews.resize(viewCount);
    for (const std::size_t index : borrowers) model.accessors.at(index).bufferView = -1;
    return model;
}

Json ReadGeometryJson(std::string bytes, const std::string& file, const std::string& encoding) {
    const GltfText source(std::move(bytes), file, encoding);
    Json whole = ParseGltfJson(source, file);
    CheckGltfVersion(whole, file);
    CheckRequiredExtensions(whole, file);
    Json root = KeepGeometry(whole);
    CheckGltfTypes(root, {}, file);
    CheckKeptNames(root, source);
    return root;
}

}  // namespace

GltfDocument LoadGltfDocument(std::string bytes, const std::string& file, const std::string& encoding) {
    GlbChunks chunks;
    if (bytes.starts_with("glTF")) {
        chunks = SplitGlb(bytes, file);
        bytes = std::move(chunks.json);
    }
    Json root = ReadGeometryJson(std::move(bytes), file, encoding);
    std::vector<GltfBufferSource> buffers = DetachBuffers(root, file);
    return {file, ParseGltfModel(std::move(root), file), std::move(buffers), std::move(chunks.binary)};
}

const tinygltf::Value& GltfMember(const tinygltf::Value& object, const std::string& key) {
    static const tinygltf::Value kAbsent;
    return object.Has(key) ? object.Get(key) : kAbsent;
}

int GltfWholeMember(const tinygltf::Value& object, const std::string& key, const std::string& place) {
    const tinygltf::Value& member = GltfMember(object, key);
    if (!member.IsInt() || member.Get<int>() < 0) Refuse(place, "it lacks a whole number for " + Quoted(key));
    return member.Get<int>();
}

}  // namespace wend::detail
