#include "objects.h"
#include "wend/navdata/wnav.h"

using namespace wend;
using namespace wend::c;

WendResult wend::c::RegisterNavData(const Result<NavData>& navData, std::uint64_t& bits) {
    return navData ? Register(std::make_unique<NavDataObject>(*navData), Kind::NavData, bits)
                   : Fail(navData.GetError());
}

namespace {

/// The NavData itself never changes, so reading it needs no gate.
template <class Call>
WendResult ReadNavData(WendNavData handle, const Call& call) {
    Ref<NavDataObject> object;
    WEND_TRY(object.Find(handle.bits));
    return Fenced([&] { return call(object->navData); });
}

}  // namespace

WendResult wend_nav_data_load(const char* path, WendNavData* navData) {
    return Create(navData, [&](std::uint64_t& bits) {
        return path != nullptr ? RegisterNavData(LoadNavData(path), bits) : FailOnNull("path");
    });
}

WendResult wend_nav_data_decode(const void* bytes, size_t count, WendNavData* navData) {
    return Create(navData, [&](std::uint64_t& bits) {
        std::span<const std::byte> taken;
        WEND_TRY(TakeArray(static_cast<const std::byte*>(bytes), count, "bytes", taken));
        return RegisterNavData(DecodeNavData(taken), bits);
    });
}

WendResult wend_nav_data_save(WendNavData navData, const char* path) {
    return ReadNavData(navData, [&](const NavData& own) {
        return path != nullptr ? Report(SaveNavData(own, path)) : FailOnNull("path");
    });
}

WendResult wend_nav_data_encode(WendNavData navData, void* bytes, size_t capacity, size_t* count) {
    return ReadNavData(
        navData, [&](const NavData& own) { return GiveBytes(EncodeNavData(own), bytes, capacity, count); });
}

WendResult wend_nav_data_prepare(WendNavData navData) {
    return With<NavDataObject>(navData.bits, Need::Write, [](NavDataObject& object) {
        if (!object.prepared) object.prepared.emplace(object.navData);
        return WEND_OK;
    });
}

WendResult wend_nav_data_get_info(WendNavData navData, WendMeshInfo* info, size_t size) {
    return ReadNavData(navData, [&](const NavData& own) {
        return Give(WendMeshInfo{static_cast<std::uint32_t>(own.GetTriangleCount()),
                                 static_cast<std::uint32_t>(own.GetLinks().size()), ToC(own.GetBounds().min),
                                 ToC(own.GetBounds().max), ToC(own.GetAgentShape())},
                    info, size, "info");
    });
}

WendResult wend_nav_data_destroy(WendNavData navData) {
    return Retire(navData.bits, Kind::NavData);
}
