using System;
using static Wend.Calls;

namespace Wend;

/// <summary>The live mesh: sectors with their edits.</summary>
/// <remarks>Edits are checked at once, and take effect in an update. Any number of threads may query it while none
/// edits or updates it.</remarks>
public sealed unsafe partial class Database : IDisposable
{
    private readonly Owner<DatabaseHandle> owner;

    /// <summary>An empty database.</summary>
    public Database(DatabaseSettings? settings = null)
    {
        DatabaseSettings given = settings.GetValueOrDefault();
        DatabaseHandle made;
        Check(Native.wend_database_create(settings.HasValue ? &given : null, &made));
        owner = new(made, Native.wend_database_destroy);
    }

    /// <summary>A database of one sector, updated and ready to query.</summary>
    public Database(NavData navData, DatabaseSettings? settings = null) : this(settings)
    {
        AddSector(navData);
        Update();
    }

    /// <summary>A world knows its databases by this, even once they are disposed of.</summary>
    internal DatabaseHandle Handle => owner.Value;

    /// <summary>Applies waiting edits, then does upkeep. Without a budget there is no limit. A world does this for its own.</summary>
    public void Update(Budget? budget = null)
    {
        using var self = owner.Lease();
        Budget given = budget.GetValueOrDefault();
        Check(Native.wend_database_update(self, budget.HasValue ? &given : null));
    }

    /// <summary>Applies waiting edits and makes the tables for a policy's costs now, which saves the first searches their time.</summary>
    public void PrepareCosts(Policy policy)
    {
        using var self = owner.Lease();
        using var rules = Policy.Lease(policy);
        Check(Native.wend_database_prepare_costs(self, rules));
    }

    /// <summary>Makes the ground for a larger body now, and keeps it.</summary>
    public void KeepBody(Body body)
    {
        using var self = owner.Lease();
        Check(Native.wend_database_keep_body(self, body));
    }

    /// <summary>Undoes one <see cref="KeepBody"/>.</summary>
    public void ReleaseBody(Body body)
    {
        using var self = owner.Lease();
        Check(Native.wend_database_release_body(self, body));
    }

    /// <summary>Describes the live mesh.</summary>
    public MeshInfo GetInfo()
    {
        using var self = owner.Lease();
        MeshInfo info;
        Check(Native.wend_database_get_info(self, &info, (nuint)sizeof(MeshInfo)));
        return info;
    }

    /// <summary>Describes the last update.</summary>
    public Stats GetStats()
    {
        using var self = owner.Lease();
        Stats stats;
        Check(Native.wend_database_get_stats(self, &stats, (nuint)sizeof(Stats)));
        return stats;
    }

    /// <summary>A number that grows whenever the answer to a query may have changed.</summary>
    public ulong GetRevision()
    {
        using var self = owner.Lease();
        ulong revision;
        Check(Native.wend_database_get_revision(self, &revision));
        return revision;
    }

    /// <summary>The live triangles, as for drawing, in a new array.</summary>
    public Triangle[] GetTriangles()
    {
        using var self = owner.Lease();
        Triangle[] triangles = Arrays.Read<DatabaseHandle, Triangle>(self, Native.wend_database_get_triangles);
        foreach (ref Triangle triangle in triangles.AsSpan()) triangle.Tag = triangle.Tag.Keep();
        return triangles;
    }

    /// <summary>Lets go of it. Queries and worlds keep its ground.</summary>
    public void Dispose() => owner.Dispose();

    internal static Lease<DatabaseHandle> Lease(Database database) =>
        (database ?? throw new ArgumentNullException(nameof(database))).owner.Lease();

    private Lease<DatabaseHandle> LeaseFor(ulong idOwner)
    {
        CheckOwner(idOwner, owner.Value.Bits);
        return owner.Lease();
    }
}
