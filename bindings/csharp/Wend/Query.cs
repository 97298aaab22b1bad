using System;
using static Wend.Calls;

namespace Wend;

/// <summary>Asks one database, from one thread at a time. Once warmed up, it makes no garbage.</summary>
/// <remarks>Only <see cref="Result.Ok"/> means yes. Other answers are returned, and errors are thrown.</remarks>
public sealed unsafe class Query : IDisposable
{
    private static readonly Arrays.Fill<QueryHandle, PathPoint> FillPath = Native.wend_query_get_path;

    private readonly Owner<QueryHandle> owner;
    private PathPoint[] points = new PathPoint[64];

    /// <summary>A query on this database.</summary>
    public Query(Database database)
    {
        using var home = Database.Lease(database);
        QueryHandle made;
        Check(Native.wend_query_create(home, &made));
        owner = new(made, Native.wend_query_destroy);
    }

    /// <summary>Finds the allowed point nearest to a position. Height counts as distance.</summary>
    public Result FindClosestPoint(Policy policy, Vec3 position, out MeshPoint point, PointOptions? options = null)
    {
        using var self = owner.Lease();
        using var rules = Policy.Lease(policy);
        PointOptions given = options.GetValueOrDefault();
        MeshPoint answer;
        Result result = Check(Native.wend_query_find_closest_point(
            self, rules, position, options.HasValue ? &given : null, &answer, (nuint)sizeof(MeshPoint)));
        point = answer with { Tag = answer.Tag.Keep() };
        return result;
    }

    /// <summary>Finds the cheapest path. There is one after <see cref="Result.Ok"/> and <see cref="Result.Partial"/>.</summary>
    public Result FindPath(Policy policy, Vec3 from, Vec3 to, out PathInfo info, PathOptions? options = null)
    {
        using var self = owner.Lease();
        using var rules = Policy.Lease(policy);
        PathOptions given = options.GetValueOrDefault();
        PathInfo answer;
        Result result = Check(Native.wend_query_find_path(
            self, rules, from, to, options.HasValue ? &given : null, &answer, (nuint)sizeof(PathInfo)));
        info = answer;
        return result;
    }

    /// <summary>The points of the last search's path. The next call of this overwrites them.</summary>
    public ReadOnlySpan<PathPoint> GetPath()
    {
        using var self = owner.Lease();
        return Arrays.Read<QueryHandle, PathPoint>(self, FillPath, ref points);
    }

    /// <summary>Finds the cost of the cheapest route, or infinity. It takes only the body, the hooking and the tolerance.</summary>
    public Result FindTravelCost(Policy policy, Vec3 from, Vec3 to, out float cost, PathOptions? options = null)
    {
        using var self = owner.Lease();
        using var rules = Policy.Lease(policy);
        PathOptions given = options.GetValueOrDefault();
        float answer;
        Result result = Check(Native.wend_query_find_travel_cost(
            self, rules, from, to, options.HasValue ? &given : null, &answer));
        cost = answer;
        return result;
    }

    /// <summary>Tests whether a straight segment can be walked, and what it costs.</summary>
    public Result CanGo(Policy policy, Vec3 from, Vec3 to, out RayHit hit, RayOptions? options = null)
    {
        using var self = owner.Lease();
        using var rules = Policy.Lease(policy);
        RayOptions given = options.GetValueOrDefault();
        RayHit answer;
        Result result = Check(Native.wend_query_can_go(
            self, rules, from, to, options.HasValue ? &given : null, &answer, (nuint)sizeof(RayHit)));
        hit = answer with { Tag = answer.Tag.Keep() };
        return result;
    }

    /// <summary>Finds how far one can walk in a direction.</summary>
    public Result CastRay(Policy policy, Vec3 from, Vec2 move, out RayHit hit, RayOptions? options = null)
    {
        using var self = owner.Lease();
        using var rules = Policy.Lease(policy);
        RayOptions given = options.GetValueOrDefault();
        RayHit answer;
        Result result = Check(Native.wend_query_cast_ray(
            self, rules, from, move, options.HasValue ? &given : null, &answer, (nuint)sizeof(RayHit)));
        hit = answer with { Tag = answer.Tag.Keep() };
        return result;
    }

    /// <summary>Moves over the mesh, sliding along what is in the way.</summary>
    public Result Slide(Policy policy, Vec3 from, Vec2 move, out RayHit hit, RayOptions? options = null)
    {
        using var self = owner.Lease();
        using var rules = Policy.Lease(policy);
        RayOptions given = options.GetValueOrDefault();
        RayHit answer;
        Result result = Check(Native.wend_query_slide(
            self, rules, from, move, options.HasValue ? &given : null, &answer, (nuint)sizeof(RayHit)));
        hit = answer with { Tag = answer.Tag.Keep() };
        return result;
    }

    /// <summary>Prices a walk through one or more points, or finds where it first fails.</summary>
    public Result PricePolyline(Policy policy, ReadOnlySpan<Vec3> polyline, out RayHit hit, RayOptions? options = null)
    {
        using var self = owner.Lease();
        using var rules = Policy.Lease(policy);
        RayOptions given = options.GetValueOrDefault();
        RayHit answer;
        Result result;
        fixed (Vec3* first = polyline)
        {
            result = Check(Native.wend_query_price_polyline(
                self, rules, first, (nuint)polyline.Length, options.HasValue ? &given : null, &answer, (nuint)sizeof(RayHit)));
        }
        hit = answer with { Tag = answer.Tag.Keep() };
        return result;
    }

    /// <summary>Lets go of it.</summary>
    public void Dispose() => owner.Dispose();
}
