#include <set>

#include "core/files.h"
#include "core/format_number.h"
#include "core/maths/standard_floats.h"
#include "io/obj/obj_notes.h"
#include "io/text/input_error.h"
#include "io/text/text.h"
#include "wend/io/export.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend {
namespace detail {
namespace {

/// One word for each tag, as close to its name as is safe. Tags may share a name; materials may not.
std::vector<std::string> NameMaterials(std::span<const NavTag> tags) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const NavTag& tag : tags) {
        std::string name = EscapeObjWord(tag.GetName());
        while (!taken.insert(name).second) name += "." + std::to_string(names.size());
        names.push_back(std::move(name));
    }
    return names;
}

std::string MakeObjText(const NavDataStorage& mesh) {
    std::string text = "# A navmesh written by Wend. Y is up, and lengths are in metres.\n";
    const std::vector<std::string> materials = NameMaterials(mesh.tags);
    for (std::size_t tag = 0; tag < materials.size(); ++tag) {
        if (ObjNotes().TagOf(materials[tag]) != mesh.tags[tag])
            text += MakeMaterialNote(materials[tag], mesh.tags[tag]);
    }
    for (const LinkDesc& link : mesh.links) text += MakeLinkNote(link);
    for (const StoredVertex& vertex : mesh.vertices) {
        const Vec3f p = ToMetres(vertex.plan, vertex.y);
        text += "v " + FormatNumber(p.x) + " " + FormatNumber(p.y) + " " + FormatNumber(p.z) + "\n";
    }
    std::vector<std::string> faces(materials.size());
    for (const StoredTriangle& triangle : mesh.triangles) {
        const auto corner = [&](int k) { return " " + std::to_string(triangle.vertex[k] + 1); };
        faces[triangle.tag] += "f" + corner(0) + corner(2) + corner(1) + "\n";
    }
    for (std::size_t tag = 0; tag < materials.size(); ++tag)
        text += "usemtl " + materials[tag] + "\n" + faces[tag];
    return text;
}

}  // namespace
}  // namespace detail

Status ExportObj(const NavData& navData, const std::string& path) {
    const detail::StandardFloats floats;
    using namespace detail;
    return Guarded<Status>(
        path, [&] { return WriteFileWhole(path, MakeObjText(detail::Access::GetStorage(navData))); });
}

}  // namespace wend
