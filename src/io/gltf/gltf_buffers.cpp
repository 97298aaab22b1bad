#include "io/gltf/gltf_buffers.h"

#include "io/gltf/gltf_extensions.h"
#include "io/gltf/gltf_meshopt.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

std::span<const unsigned char> BytesOfText(const std::string& text) {
    return {reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

}  // namespace

GltfView GltfBuffers::View(int index, const std::string& place) {
    const tinygltf::BufferView& view = GltfElement(document_.model.bufferViews, index, "buffer view", place);
    const auto extension = view.extensions.find(kGltfMeshopt);
    const auto hasPlainCopy = [&] {
        const GltfBufferSource& source = GltfElement(document_.buffers, view.buffer, "buffer", place);
        return source.isInText || !source.uri.empty() || (view.buffer == 0 && !document_.binaryChunk.empty());
    };
    if (extension == view.extensions.end())
        return {Part(view.buffer, view.byteOffset, view.byteLength, place), view.byteStride};
    if (!decompressed_.contains(index)) {
        try {
            decompressed_.emplace(index, Decompress(extension->second, document_.file + ": buffer view " +
                                                                           std::to_string(index)));
        } catch (const InputError& refusal) {
            // A file may hold the plain bytes as well, for readers that cannot decompress.
            if (refusal.error.code != ErrorCode::Unsupported || !hasPlainCopy()) throw;
            return {Part(view.buffer, view.byteOffset, view.byteLength, place), view.byteStride};
        }
    }
    return {decompressed_.at(index), view.byteStride};
}

std::span<const unsigned char> GltfBuffers::Buffer(int index, const std::string& place) {
    if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second;
    const GltfBufferSource& source = GltfElement(document_.buffers, index, "buffer", place);
    const std::string name = "buffer " + std::to_string(index);
    std::span<const unsigned char> bytes;
    if (source.isInText) {
        bytes = document_.model.buffers.at(index).data;
    } else if (!source.uri.empty()) {
        const std::string path = PathBeside(document_.file, DecodePercents(source.uri));
        bytes = BytesOfText(sideFiles_[index] = Require(readSideFile_(path), document_.file));
        if (source.length > bytes.size())
            Refuse(document_.file, name + " is longer than its file " + Quoted(path));
    } else {
        if (index != 0 || document_.binaryChunk.empty()) Refuse(document_.file, name + " has no data");
        bytes = BytesOfText(document_.binaryChunk);
        if (source.length > bytes.size())
            Refuse(document_.file, name + " is longer than the file's binary chunk");
    }
    Count(bytes.size());
    return buffers_[index] = bytes.first(std::min(source.length, bytes.size()));
}

std::span<const unsigned char> GltfBuffers::Part(int buffer, std::size_t offset, std::size_t length,
                                                 const std::string& place) {
    const std::span<const unsigned char> bytes = Buffer(buffer, place);
    if (offset + length > bytes.size()) Refuse(place, "its view reaches outside the buffer");
    return bytes.subspan(offset, length);
}

std::vector<unsigned char> GltfBuffers::Decompress(const tinygltf::Value& extension,
                                                   const std::string& place) {
    const auto size = [&](const char* key) {
        return static_cast<std::size_t>(GltfWholeMember(extension, key, place));
    };
    const auto text = [&](const char* key, const char* absent) {
        const tinygltf::Value& member = GltfMember(extension, key);
        return member.IsString() ? member.Get<std::string>() : absent;
    };
    const MeshoptStream stream{
        Part(GltfWholeMember(extension, "buffer", place),
             extension.Has("byteOffset") ? size("byteOffset") : 0, size("byteLength"), place),
        size("count"), size("byteStride"), text("mode", ""), text("filter", "NONE")};
    CheckMeshoptStream(stream, place);
    Count(std::uint64_t{stream.count} * stream.stride);
    return DecodeMeshopt(stream, place);
}

void GltfBuffers::Count(std::uint64_t bytes) {
    CheckLimit(document_.file, bytesRead_ + bytes, kMaxInputBytes, "bytes of buffers");
    bytesRead_ += static_cast<std::size_t>(bytes);
}

}  // namespace wend::detail
