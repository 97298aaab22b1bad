// Sectors, volumes, obstacles and links.
#include <algorithm>

#include "objects.h"

using namespace wend;
using namespace wend::c;

namespace {

/// Returns `add(database, keep)`, where `keep(result)` makes the handle of what was added.
template <class Handle, class Add>
WendResult AddTo(WendDatabase database, Kind kind, Handle* handle, const Add& add) {
    if (handle != nullptr) *handle = {};
    const auto keep = [&](const auto& id) -> WendResult {
        if (!id) return Fail(id.GetError());
        if (handle != nullptr) *handle = ToHandle<Handle>(database.bits, kind, *id);
        return WEND_OK;
    };
    return With<DatabaseObject>(database.bits, Need::Write,
                                [&](DatabaseObject& object) { return add(object, keep); });
}

/// Returns `call(database, id)`. The handle has told the database, so the id needs no owner of its own.
template <class Id, class Handle, class Call>
WendResult WithPart(Handle handle, Kind kind, Need need, const Call& call) {
    const auto inside = [&](DatabaseObject& object) {
        return call(*object.database, Id{handle.index, handle.generation});
    };
    return With<DatabaseObject>(handle.owner, need, inside, kind);
}

/// Returns `use(sector)`, with the prepared form if there is one.
template <class Use>
WendResult WithSectorOf(WendNavData navData, const Use& use) {
    return With<NavDataObject>(navData.bits, Need::Read, [&](const NavDataObject& object) {
        return object.prepared ? use(*object.prepared) : use(object.navData);
    });
}

template <class Desc, class Value>
WendResult TakeDesc(const Desc* desc, Value& value) {
    Desc given;
    WEND_TRY(Take(desc, "desc", given));
    return FromC(given, value);
}

}  // namespace

WendResult wend_sector_add(WendDatabase database, WendNavData navData, WendSector* sector) {
    return AddTo(database, Kind::Sector, sector, [&](DatabaseObject& own, const auto& keep) {
        return WithSectorOf(navData, [&](const auto& ground) {
            const Result<SectorId> id = own.database->AddNavData(ground);
            if (id) own.sectors.push_back(*id);
            return keep(id);
        });
    });
}

WendResult wend_sector_replace(WendSector sector, WendNavData navData) {
    return WithPart<SectorId>(sector, Kind::Sector, Need::Write, [&](Database& own, SectorId id) {
        return WithSectorOf(navData,
                            [&](const auto& ground) { return Report(own.ReplaceNavData(id, ground)); });
    });
}

WendResult wend_sector_get_links(WendSector sector, WendLink* links, size_t capacity, size_t* count) {
    const auto give = [&](const DatabaseObject& own) {
        const SectorId id{sector.index, sector.generation};
        if (std::ranges::find(own.sectors, id) == own.sectors.end()) return FailOnStale(Kind::Sector);
        const std::span<const LinkId> ids = own.database->GetNavGraph().GetSectorLinks(id);
        return GiveArray(ids.size(), links, capacity, count, [&] {
            std::ranges::transform(
                ids, links, [&](LinkId link) { return ToHandle<WendLink>(own.bits, Kind::Link, link); });
        });
    };
    return With<DatabaseObject>(sector.owner, Need::Read, give, Kind::Sector);
}

WendResult wend_sector_remove(WendSector sector) {
    const auto remove = [&](DatabaseObject& own) {
        const SectorId id{sector.index, sector.generation};
        std::erase(own.sectors, id);
        return Report(own.database->RemoveNavData(id));
    };
    return With<DatabaseObject>(sector.owner, Need::Write, remove, Kind::Sector);
}

WendResult wend_volume_add(WendDatabase database, const WendVolumeDesc* desc, WendVolume* volume) {
    return AddTo(database, Kind::Volume, volume, [&](const DatabaseObject& own, const auto& keep) {
        TagVolume taken;
        WEND_TRY(TakeDesc(desc, taken));
        return keep(own.database->AddTagVolume(taken));
    });
}

WendResult wend_volume_set_tag(WendVolume volume, const WendTag* tag) {
    return WithPart<VolumeId>(volume, Kind::Volume, Need::Write, [&](Database& own, VolumeId id) {
        return tag != nullptr ? Report(own.SetTagVolumeTag(id, FromC(*tag))) : FailOnNull("tag");
    });
}

WendResult wend_volume_remove(WendVolume volume) {
    return WithPart<VolumeId>(volume, Kind::Volume, Need::Write,
                              [](Database& own, VolumeId id) { return Report(own.RemoveTagVolume(id)); });
}

WendResult wend_obstacle_add(WendDatabase database, const WendObstacleDesc* desc, WendObstacle* obstacle) {
    return AddTo(database, Kind::Obstacle, obstacle, [&](const DatabaseObject& own, const auto& keep) {
        Obstacle taken;
        WEND_TRY(TakeDesc(desc, taken));
        return keep(own.database->AddObstacle(taken));
    });
}

WendResult wend_obstacle_set(WendObstacle obstacle, const WendObstacleDesc* desc) {
    return WithPart<ObstacleId>(obstacle, Kind::Obstacle, Need::Write, [&](Database& own, ObstacleId id) {
        Obstacle taken;
        WEND_TRY(TakeDesc(desc, taken));
        return Report(own.SetObstacle(id, taken));
    });
}

WendResult wend_obstacle_remove(WendObstacle obstacle) {
    return WithPart<ObstacleId>(obstacle, Kind::Obstacle, Need::Write,
                                [](Database& own, ObstacleId id) { return Report(own.RemoveObstacle(id)); });
}

WendResult wend_link_add(WendDatabase database, const WendLinkDesc* desc, WendLink* link) {
    return AddTo(database, Kind::Link, link, [&](const DatabaseObject& own, const auto& keep) {
        LinkDesc taken;
        WEND_TRY(TakeDesc(desc, taken));
        return keep(own.database->GetNavGraph().AddLink(taken));
    });
}

WendResult wend_link_set_enabled(WendLink link, WendBool isEnabled) {
    return WithPart<LinkId>(link, Kind::Link, Need::Write, [&](Database& own, LinkId id) {
        return Report(own.GetNavGraph().SetLinkEnabled(id, isEnabled != 0));
    });
}

WendResult wend_link_set_tag(WendLink link, const WendTag* tag) {
    return WithPart<LinkId>(link, Kind::Link, Need::Write, [&](Database& own, LinkId id) {
        return tag != nullptr ? Report(own.GetNavGraph().SetLinkTag(id, FromC(*tag))) : FailOnNull("tag");
    });
}

WendResult wend_link_set_cost(WendLink link, float cost) {
    return WithPart<LinkId>(link, Kind::Link, Need::Write, [&](Database& own, LinkId id) {
        return Report(own.GetNavGraph().SetLinkCost(id, UnlessAuto(cost)));
    });
}

WendResult wend_link_get_info(WendLink link, WendLinkInfo* info, size_t size) {
    static_assert(static_cast<int>(LinkState::Pending) == WEND_LINK_PENDING);
    return WithPart<LinkId>(link, Kind::Link, Need::Read, [&](const Database& own, LinkId id) {
        const LinkInfo known = own.GetNavGraph().GetLink(id);
        if (!known) return FailOnStale(Kind::Link);
        return Give(WendLinkInfo{static_cast<WendLinkState>(known.state), ToC(known.desc->traversal),
                                 ToC(known.from.position), ToC(known.to.position), known.cost,
                                 ToC(known.desc->twoWay), ToC(&known.desc->tag)},
                    info, size, "info");
    });
}

WendResult wend_link_remove(WendLink link) {
    return WithPart<LinkId>(link, Kind::Link, Need::Write, [](Database& own, LinkId id) {
        return Report(own.GetNavGraph().RemoveLink(id));
    });
}
