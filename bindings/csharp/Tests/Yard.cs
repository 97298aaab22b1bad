namespace Wend.Tests;

/// <summary>40 by 30 m, with a street from z = 10 to 20 that ends at x = 34, and an island from x = 44 to 50.</summary>
internal class Yard : IDisposable
{
    internal const float Tick = 0.05F;
    internal static readonly Vec3 South = new(5, 0, 5);
    internal static readonly Vec3 North = new(5, 0, 25);
    internal static readonly Vec3 Island = new(47, 0, 5);
    internal static readonly double ByCrosswalk = 2 * Math.Sqrt(29 * 29 + 5 * 5) + 10;
    private static readonly byte[] Bytes = Bake();

    public Yard()
    {
        using NavData ground = Decode();
        Sector = Database.AddSector(ground);
        Database.Update();
        Query = new Query(Database);
        World.AddDatabase(Database);
    }

    internal Database Database { get; } = new();
    internal SectorId Sector { get; }
    internal Query Query { get; }
    internal World World { get; } = new();
    internal Policy Anywhere { get; } = new();
    internal Policy OffStreets { get; } = new(new PolicyRules { PriceTag = tag => tag.Name == "straße" ? float.PositiveInfinity : 1 });

    public void Dispose()
    {
        foreach (IDisposable own in new IDisposable[] { Database, Query, World, Anywhere, OffStreets }) own.Dispose();
    }

    internal static NavData Decode() => NavData.Decode(Bytes);

    internal static Vec2[] Outline(float x0, float z0, float x1, float z1) =>
        new Vec2[] { new(x0, z0), new(x1, z0), new(x1, z1), new(x0, z1) };

    internal static Level Floors() => new()
    {
        Vertices = Outline(0, 0, 40, 30).Concat(Outline(44, 0, 50, 10)).Select(at => new Vec3(at.X, 0, at.Z)).ToArray(),
        Indices = new[] { 0, 2, 1, 0, 3, 2, 4, 6, 5, 4, 7, 6 },
        TriangleTags = new[] { 0, 0, 1, 1 },
        Tags = new NavTag[] { "pavement", "grass" },
        Volumes = new[] { (Outline(0, 10, 34, 20), new VolumeDesc { Bottom = -1, Top = 1, Tag = "straße" }) },
    };

    internal float PathCost(Policy policy, Vec3 to) =>
        Query.FindPath(policy, South, to, out PathInfo info) == Result.Ok ? info.Cost : float.NaN;

    internal LinkId AddBridge()
    {
        LinkId link = Database.AddLink(new LinkDesc { From = new(39, 0, 5), To = new(45, 0, 5) });
        Database.Update();
        return link;
    }

    internal BotEvent TickUntil(EventKind kind)
    {
        for (int tick = 0; tick < 3000; ++tick)
        {
            World.Update(Tick);
            foreach (BotEvent happened in World.Events)
            {
                if (happened.Kind == kind) return happened;
            }
        }
        throw new InvalidOperationException($"there was no {kind}");
    }

    private static byte[] Bake()
    {
        using NavData baked = NavData.Bake(Floors(), new BakeSettings { CellSize = 0.4F });
        return baked.Encode();
    }
}
