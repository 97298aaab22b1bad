using System;
using static Wend.Calls;

namespace Wend;

public sealed unsafe partial class Database
{
    /// <summary>Adds a sector with its links, and stitches it to those that it touches.</summary>
    public SectorId AddSector(NavData navData)
    {
        using var self = owner.Lease();
        using var ground = NavData.Lease(navData);
        SectorId sector;
        Check(Native.wend_sector_add(self, ground, &sector));
        return sector;
    }

    /// <summary>Swaps a sector for a new version of itself, in one update.</summary>
    public void ReplaceSector(SectorId sector, NavData navData)
    {
        using var self = LeaseFor(sector.Owner);
        using var ground = NavData.Lease(navData);
        Check(Native.wend_sector_replace(sector, ground));
    }

    /// <summary>The links that came with a sector, in a new array.</summary>
    public LinkId[] GetSectorLinks(SectorId sector)
    {
        using var self = LeaseFor(sector.Owner);
        return Arrays.Read<SectorId, LinkId>(sector, Native.wend_sector_get_links);
    }

    /// <summary>Removes a sector and its links.</summary>
    public void RemoveSector(SectorId sector)
    {
        using var self = LeaseFor(sector.Owner);
        Check(Native.wend_sector_remove(sector));
    }

    /// <summary>Cuts a volume into the ground. Its outline has three or more corners, and must not cross itself.</summary>
    public VolumeId AddVolume(ReadOnlySpan<Vec2> outline, VolumeDesc desc)
    {
        using var self = owner.Lease();
        VolumeId volume;
        fixed (Vec2* corners = outline)
        {
            desc.Corners = corners;
            desc.CornerCount = outline.Length;
            Check(Native.wend_volume_add(self, &desc, &volume));
        }
        return volume;
    }

    /// <summary>Changes a volume's tag without cutting anything.</summary>
    public void SetVolumeTag(VolumeId volume, NavTag tag)
    {
        using var self = LeaseFor(volume.Owner);
        Check(Native.wend_volume_set_tag(volume, &tag));
    }

    /// <summary>Removes a volume, which restores the ground under it.</summary>
    public void RemoveVolume(VolumeId volume)
    {
        using var self = LeaseFor(volume.Owner);
        Check(Native.wend_volume_remove(volume));
    }

    /// <summary>Adds an obstacle.</summary>
    public ObstacleId AddObstacle(ObstacleDesc desc)
    {
        using var self = owner.Lease();
        ObstacleId obstacle;
        Check(Native.wend_obstacle_add(self, &desc, &obstacle));
        return obstacle;
    }

    /// <summary>Moves or reshapes an obstacle, or changes whether it cuts the mesh.</summary>
    public void SetObstacle(ObstacleId obstacle, ObstacleDesc desc)
    {
        using var self = LeaseFor(obstacle.Owner);
        Check(Native.wend_obstacle_set(obstacle, &desc));
    }

    /// <summary>Removes an obstacle, and restores any ground that it cut.</summary>
    public void RemoveObstacle(ObstacleId obstacle)
    {
        using var self = LeaseFor(obstacle.Owner);
        Check(Native.wend_obstacle_remove(obstacle));
    }

    /// <summary>Adds a link.</summary>
    public LinkId AddLink(LinkDesc desc)
    {
        using var self = owner.Lease();
        LinkId link;
        Check(Native.wend_link_add(self, &desc, &link));
        return link;
    }

    /// <summary>Switches a link on or off.</summary>
    public void SetLinkEnabled(LinkId link, bool isEnabled)
    {
        using var self = LeaseFor(link.Owner);
        Check(Native.wend_link_set_enabled(link, isEnabled));
    }

    /// <summary>Replaces a link's tag.</summary>
    public void SetLinkTag(LinkId link, NavTag tag)
    {
        using var self = LeaseFor(link.Owner);
        Check(Native.wend_link_set_tag(link, &tag));
    }

    /// <summary>Replaces a link's cost. <see cref="Values.Auto"/> is its length.</summary>
    public void SetLinkCost(LinkId link, float cost)
    {
        using var self = LeaseFor(link.Owner);
        Check(Native.wend_link_set_cost(link, cost));
    }

    /// <summary>Describes a link.</summary>
    public LinkInfo GetLinkInfo(LinkId link)
    {
        using var self = LeaseFor(link.Owner);
        LinkInfo info;
        Check(Native.wend_link_get_info(link, &info, (nuint)sizeof(LinkInfo)));
        return info with { Tag = info.Tag.Keep() };
    }

    /// <summary>Removes a link.</summary>
    public void RemoveLink(LinkId link)
    {
        using var self = LeaseFor(link.Owner);
        Check(Native.wend_link_remove(link));
    }
}
