#include "wend/navdata/sector_folder.h"

#include "core/files.h"
#include "core/system/paths.h"
#include "wend/navdata/wnav.h"

namespace wend {

Result<std::vector<NavData>> LoadSectors(const std::string& folder) {
    const Result<std::vector<std::string>> names = detail::ListFiles(folder);
    if (!names) return names.GetError();
    std::vector<NavData> sectors;
    for (const std::string& name : *names) {
        if (name.starts_with('.') || !name.ends_with(".wnav")) continue;
        const Result<NavData> sector = LoadNavData(detail::JoinPath(folder, name));
        if (!sector) return sector.GetError();
        sectors.push_back(*sector);
    }
    if (sectors.empty()) return Error{ErrorCode::FileAccess, folder + ": the folder holds no .wnav file"};
    return sectors;
}

}  // namespace wend
