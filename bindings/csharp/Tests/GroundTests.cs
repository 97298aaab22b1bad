using static Wend.Tests.Expect;

namespace Wend.Tests;

internal sealed class GroundTests : Yard
{
    public void PathsAndRaysFollowTheirPolicies()
    {
        using var wary = new Policy(new PolicyRules { Costs = { ["straße"] = 4 } });
        Database.PrepareCosts(wary);
        Near(PathCost(wary, North), 50);
        Near(PathCost(OffStreets, North), ByCrosswalk);
        Near(Query.GetPath()[1].Position.X, 34);
        Equal(Query.FindPath(wary, South, Island, out _), Result.Unreachable);
        Equal(Query.GetPath().Length, 0);
        Equal(Query.FindPath(wary, South, Island, out _, new PathOptions { ClosestDistance = 9 }), Result.Partial);
        Equal(Query.FindTravelCost(wary, South, North, out float cost), Result.Ok);
        Near(cost, 50, 1);

        Equal(Query.CanGo(OffStreets, South, North, out RayHit hit), Result.Blocked);
        Equal(hit.Tag, new NavTag("straße"));
        Equal(Query.CastRay(wary, South, new Vec2(-9, 0), out hit), Result.Blocked);
        That(hit.Tag.IsNone);
        Equal(Query.Slide(OffStreets, South, new Vec2(10, 10), out hit), Result.Blocked);
        Near(hit.Position.X, 15);
        Equal(Query.PricePolyline(wary, stackalloc[] { South, new Vec3(5, 0, 15) }, out hit), Result.Ok);
        Near(hit.Cost, 25);
        Equal(Query.FindClosestPoint(OffStreets, new Vec3(5, 0, 12), out MeshPoint point), Result.Ok);
        Near(point.Distance, 2);
    }

    public void EveryKindOfCallbackIsAsked()
    {
        LinkId bridge = AddBridge();
        using var byLink = new Policy(new PolicyRules { PriceLink = link => link.Index == bridge.Index && link.Tag.Name == "link" ? 2 : 1 });
        using var byTriangle = new Policy(new PolicyRules { PriceTriangle = triangle => triangle.Tag.Name == "straße" ? 2 : 1 });
        using var bySlope = new Policy(new PolicyRules { PriceSlope = _ => 3 });
        using var byBorder = new Policy(new PolicyRules { CanEnter = (_, to, _) => to.Name != "straße" });
        Near(PathCost(byLink, Island), 34 + 2 * 6 + 2);
        Near(PathCost(byTriangle, North), 30);
        Near(PathCost(bySlope, North), 60);
        Near(PathCost(byBorder, North), ByCrosswalk);
    }

    public void EditsTakeEffectInTheUpdate()
    {
        VolumeId volume = Database.AddVolume(Outline(0, 8, 41, 22), new VolumeDesc { Bottom = -1, Top = 1, Tag = "bridge" });
        Near(PathCost(OffStreets, North), ByCrosswalk);
        Database.Update();
        Near(PathCost(OffStreets, North), 20);
        var rug = new NavTag("rug", "wipe", 7, (1, 2, 3, 4));
        Database.SetVolumeTag(volume, rug);
        Database.Update();
        That(Database.GetTriangles().Any(triangle => triangle.Tag == rug));
        Database.RemoveVolume(volume);

        var barrel = new ObstacleDesc { Shape = Shape.Cylinder, Position = new(5, 0, 15) };
        ObstacleId obstacle = Database.AddObstacle(barrel);
        Database.SetObstacle(obstacle, barrel with { CutsMesh = true });
        LinkId link = AddBridge();
        Equal(Query.CanGo(Anywhere, South, North, out _), Result.Blocked);
        Database.RemoveObstacle(obstacle);
        Database.SetLinkCost(link, 1);
        Database.SetLinkTag(link, "rope");
        Database.Update();
        Near(PathCost(Anywhere, Island), 37);
        Equal(Query.GetPath()[1].Link, link);
        Database.SetLinkEnabled(link, false);
        Database.Update();
        Equal((Database.GetLinkInfo(link).State, Database.GetLinkInfo(link).Tag.Name), (LinkState.Disabled, "rope"));
        Database.RemoveLink(link);
        Fails(Result.InvalidHandle, () => Database.RemoveLink(link));
    }

    public void ABakeTakesLinksSeedsAndUnwalkableTagsAndComesBackFromAFile()
    {
        Level level = Floors();
        level.Seeds = new[] { South };
        using NavData seeded = NavData.Bake(level, new BakeSettings { CellSize = 0.4F });
        That(seeded.GetInfo().Max.X < 40);
        level.Links = new[] { new LinkDesc { From = new(39, 0, 5), To = Island } };
        using NavData linked = NavData.Bake(level, new BakeSettings { CellSize = 0.4F });
        level = Floors();
        level.UnwalkableTags = new[] { "pavement" };
        using NavData bare = NavData.Bake(level, new BakeSettings { CellSize = 0.4F });
        That(bare.GetInfo().Min.X > 44);

        string path = Path.Combine(Path.GetTempPath(), $"Köln-{Guid.NewGuid()}.wnav");
        linked.Save(path);
        using NavData loaded = NavData.Load(path);
        That(File.ReadAllBytes(path).SequenceEqual(loaded.Encode()));
        File.Delete(path);
        loaded.Prepare();
        Database.ReplaceSector(Sector, loaded);
        Database.Update();
        Equal(Database.GetSectorLinks(Sector).Length, 1);
        Near(PathCost(Anywhere, Island), 42);
        That(Throws<WendException>(() => NavData.Load(path)).Message.Contains("Köln", StringComparison.Ordinal));
    }

    public void BadInputIsAnException()
    {
        Fails(Result.InvalidArgument, () => Query.FindPath(Anywhere, new Vec3(float.NaN, 0, 0), North, out _));
        Fails(Result.InvalidArgument, () => Query.FindPath(Anywhere, South, North, out _, default(PathOptions)));
        Fails(Result.InvalidCost, () => new Policy(new PolicyRules { Costs = { ["mud"] = 0 } }).Dispose());
        Fails(Result.BadFormat, () => NavData.Decode(default));
        Fails(Result.InvalidHandle, () => Database.RemoveVolume(default));
        Fails(Result.InvalidHandle, () => default(Bot).Stop());
        Throws<ArgumentNullException>(() => PathCost(null!, North));
        Throws<ArgumentException>(() => NavData.Load("a\0b"));
        Throws<ArgumentException>(() => NavData.Bake(Floors() with { TriangleTags = new int[1] }));

        using var other = new Yard();
        Fails(Result.InvalidHandle, () => Database.RemoveSector(other.Sector));
        Fails(Result.InvalidHandle, () => World.GetBot(other.World.AddBot(Anywhere, South).Id));
        other.Dispose();
        Throws<ObjectDisposedException>(() => other.World.Update(Tick));
        Throws<ObjectDisposedException>(() => PathCost(other.Anywhere, North));
    }
}
