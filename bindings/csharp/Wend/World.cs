using System;
using System.Collections.Generic;
using static Wend.Calls;

namespace Wend;

/// <summary>Bots, and the updates of the databases that they walk on. Use it from one thread at a time.</summary>
public sealed unsafe class World : IDisposable
{
    private static readonly Arrays.Fill<BotId, PathPoint> FillPath = Native.wend_bot_get_path;

    private readonly Owner<WorldHandle> owner;
    private readonly bool hasWorkers;
    /// <summary>They are kept from the collector, so that the links in events can still be used.</summary>
    private readonly List<Database> databases = new();
    private BotEvent[] events = new BotEvent[64];
    private int eventCount;
    private PathPoint[] points = new PathPoint[64];

    /// <summary>A world with no database and no bot.</summary>
    public World(WorldSettings? settings = null)
    {
        WorldSettings given = settings ?? new WorldSettings();
        WorldHandle made;
        Check(Native.wend_world_create(&given, &made));
        owner = new(made, Native.wend_world_destroy);
        hasWorkers = given.Threads != 1;
    }

    /// <summary>Its databases, in the order in which they came.</summary>
    public IReadOnlyList<Database> Databases => databases;
    /// <summary>What happened in the last update. The next overwrites it.</summary>
    public ReadOnlySpan<BotEvent> Events => events.AsSpan(0, eventCount);

    /// <summary>Keeps a database, and updates it from now on.</summary>
    public void AddDatabase(Database database)
    {
        using var self = owner.Lease();
        using var added = Database.Lease(database);
        Check(Native.wend_world_add_database(self, added));
        databases.Add(database);
    }

    /// <summary>Lets go of a database that has no bots. It may have been disposed of.</summary>
    public void RemoveDatabase(Database database)
    {
        using var self = owner.Lease();
        if (database is null) throw new ArgumentNullException(nameof(database));
        Check(Native.wend_world_remove_database(self, database.Handle));
        databases.Remove(database);
    }

    /// <summary>Adds a bot.</summary>
    /// <param name="policy">Its rules.</param>
    /// <param name="position">Where its feet are.</param>
    /// <param name="settings">Its body and limits.</param>
    /// <param name="facing">Which way it looks at first; by default +X.</param>
    /// <param name="userValue">The game's own, such as an entity's id. Events carry it.</param>
    /// <param name="database">One of the world's. It may be left out if there is just one.</param>
    public Bot AddBot(
        Policy policy, Vec3 position, BotSettings? settings = null, Vec3? facing = null, ulong userValue = 0, Database? database = null)
    {
        using var self = owner.Lease();
        using var rules = Policy.Lease(policy);
        var desc = new BotDesc { Policy = rules, Position = position, UserValue = userValue };
        desc.Facing = facing ?? desc.Facing;
        if (database != null)
        {
            using var home = Database.Lease(database);
            desc.Database = home;
        }
        BotSettings given = settings.GetValueOrDefault();
        BotId id = default;
        try
        {
            Check(Native.wend_bot_add(self, &desc, settings.HasValue ? &given : null, &id));
        }
        catch when (!id.IsNull)
        {
            // Its policy threw, so the game gets no Bot by which to remove it.
            Native.wend_bot_remove(id);
            throw;
        }
        return new Bot(this, id);
    }

    /// <summary>The bot with this id, such as an event has.</summary>
    public Bot GetBot(BotId id)
    {
        CheckOwner(id.Owner, owner.Value.Bits);
        return new Bot(this, id);
    }

    /// <summary>Updates the databases, plans, and steers the bots. Without a budget, it takes one that suits a frame.</summary>
    public void Update(float seconds, Budget? budget = null)
    {
        using var self = owner.Lease();
        Budget given = budget.GetValueOrDefault();
        Result result = Native.wend_world_update(self, seconds, budget.HasValue ? &given : null);
        if (result == Result.Ok) result = ReadEvents(self);
        if (hasWorkers) AdoptWorkerFault();
        Check(result);
    }

    /// <summary>Describes the last update.</summary>
    public Stats GetStats()
    {
        using var self = owner.Lease();
        Stats stats;
        Check(Native.wend_world_get_stats(self, &stats, (nuint)sizeof(Stats)));
        return stats;
    }

    /// <summary>Lets go of it, and removes all bots.</summary>
    public void Dispose() => owner.Dispose();

    internal Lease<WorldHandle> Lease() => owner.Lease();

    internal ReadOnlySpan<PathPoint> ReadPath(BotId bot) => Arrays.Read(bot, FillPath, ref points);

    private Result ReadEvents(WorldHandle self)
    {
        nuint count = 0;
        Result result = Native.wend_world_get_event_count(self, &count);
        if (count > (nuint)events.Length) events = new BotEvent[2 * (int)count];
        for (eventCount = 0; eventCount < (int)count; ++eventCount)
        {
            BotEvent read;
            result = Native.wend_world_get_event(self, (nuint)eventCount, &read, (nuint)sizeof(BotEvent));
            if (result != Result.Ok) break;
            events[eventCount] = read with { Tag = read.Tag.Keep() };
        }
        return result;
    }
}
