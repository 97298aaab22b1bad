#include "io/gltf/gltf_document.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "core/little_endian.h"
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

void RefuseUnreadableGeometry(const Json& root, const std::string& file) {
    if (!root.is_object() || !root.contains("asset")) Refuse(file, "this is not glTF: it has no 'asset'");
    if (root["asset"].is_object() && root["asset"].value("version", Json()).dump().starts_with("\"1")) {
        Refuse(file, "glTF 1 is not supported; export glTF 2", ErrorCode::Unsupported);
    }
    constexpr std::array kHarmless{"texture", "material", "light", "quantization", "gpu_instancing", "xmp"};
    for (const Json& extension : root.value("extensionsRequired", Json::array())) {
        const std::string name = extension.is_string() ? extension.get<std::string>() : extension.dump();
        const auto isPart = [&](const char* part) { return name.find(part) != std::string::npos; };
        if (std::ranges::any_of(kHarmless, isPart)) continue;
        const char* const advice = isPart("compression") ? "; export it without mesh compression" : "";
        Refuse(file, "needs the extension " + Quoted(name) + ", which Wend cannot read" + advice,
               ErrorCode::Unsupported);
    }
}

/// tinygltf takes a value of the wrong type for an absent one, which would move or drop geometry.
void CheckGltfTypes(const Json& value, const std::string& path, const std::string& file) {
    constexpr auto kWhole = std::to_array<std::string_view>(
        {"mesh", "children", "nodes", "scene", "indices", "material", "mode", "POSITION", "bufferView",
         "buffer", "byteOffset", "byteLength", "byteStride", "count"});
    constexpr auto kReal = std::to_array<std::string_view>({"matrix", "translation", "rotation", "scale"});
    if (!value.is_object()) return;
    for (const auto& entry : value.items()) {
        const std::string& key = entry.key();
        if (key == "extras" || key == "extensions") continue;
        const bool whole = std::ranges::find(kWhole, key) != kWhole.end();
        const bool real = std::ranges::find(kReal, key) != kReal.end();
        const bool isList = entry.value().is_array();
        const bool wantsList = real || key == "children" || key == "nodes";
        const std::span<const Json> items =
            isList ? std::span(entry.value().get_ref<const Json::array_t&>()) : std::span(&entry.value(), 1);
        for (std::size_t k = 0; k < items.size(); ++k) {
            const Json& item = items[k];
            const auto place = [&] {
                return path + key.substr(0, 40) + (isList ? "[" + std::to_string(k) + "]" : "");
            };
            if (item.is_object()) {
                CheckGltfTypes(item, place() + ".", file);
            } else if ((whole || real) && (isList != wantsList || !item.is_number())) {
                Refuse(file, OnOneLine(place()) + " has a value of the wrong type");
            } else if (whole && !(item.is_number_unsigned() && item.get<std::uint64_t>() <= 0x7FFFFFFF)) {
                Refuse(file, OnOneLine(place()) + " must be a whole number from 0 to 2147483647");
            }
        }
    }
}

/// Leaves out textures, skins and animations, so that no fault in them can stop the load.
Json KeepGeometry(Json& root) {
    Json kept{{"asset", {{"version", "2.0"}}}};
    for (const char* key : {"scene", "scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers"}) {
        if (root.contains(key)) kept[key] = std::move(root[key]);
    }
    for (const Json& material : root["materials"]) {
        const bool named = material.contains("name") && material["name"].is_string();
        kept["materials"].push_back({{"name", named ? material["name"] : Json("")}});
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

/// Serves the files that tinygltf asks for. A GLB's own buffer is offered as one more file.
struct GltfFiles {
    static constexpr std::string_view kOwnBuffer = "glb:binary";

    static bool Read(std::vector<unsigned char>* out, std::string* /*error*/, const std::string& name,
                     void* self) {
        GltfFiles& files = *static_cast<GltfFiles*>(self);
        const std::string bytes = name.ends_with(kOwnBuffer)
                                      ? std::move(files.ownBuffer)
                                      : Require(files.read(PathBeside(files.file, name)), files.file);
        files.total += bytes.size();
        CheckLimit(files.file, files.total, kMaxInputBytes, "bytes of buffers");
        out->assign(bytes.begin(), bytes.end());
        return true;
    }

    const std::string& file;
    const SideFileReader& read;
    std::string ownBuffer;
    std::size_t total = 0;
};

void NameOwnBuffer(Json& root, GltfFiles& files) {
    if (!root.contains("buffers") || !root["buffers"].is_array() || root["buffers"].empty()) return;
    Json& buffer = root["buffers"][0];
    if (!buffer.is_object() || buffer.contains("uri")) return;
    const std::size_t length = buffer.value("byteLength", std::size_t{0});
    if (length > files.ownBuffer.size())
        Refuse(files.file, "buffer 0 is longer than the file's binary chunk");
    files.ownBuffer.resize(length);
    buffer["uri"] = GltfFiles::kOwnBuffer;
}

}  // namespace

tinygltf::Model LoadGltfModel(std::string bytes, const std::string& file, const SideFileReader& readSideFile,
                              const std::string& encoding) {
    GltfFiles files{file, readSideFile};
    if (bytes.starts_with("glTF")) {
        GlbChunks chunks = SplitGlb(bytes, file);
        bytes = std::move(chunks.json);
        files.ownBuffer = std::move(chunks.binary);
    }
    std::string text;
    {
        const GltfText source(std::move(bytes), file, encoding);
        Json whole = ParseGltfJson(source, file);
        RefuseUnreadableGeometry(whole, file);
        Json root = KeepGeometry(whole);
        CheckGltfTypes(root, {}, file);
        CheckKeptNames(root, source);
        NameOwnBuffer(root, files);
        text = root.dump();
    }

    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                           .ExpandFilePath = [](const std::string& name, void*) { return name; },
                           .ReadWholeFile = &GltfFiles::Read,
                           .WriteWholeFile = nullptr,
                           .user_data = &files});
    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (!loader.LoadASCIIFromString(&model, &error, &warning, text.data(), static_cast<unsigned>(text.size()),
                                    "")) {
        Refuse(file, "bad glTF: " + std::string(Trim(OnOneLine(error.substr(0, 200)))));
    }
    return model;
}

}  // namespace wend::detail
