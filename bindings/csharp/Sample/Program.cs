// Tags and policies: three kinds of bot cross one town to the same goal, each by its own rules.
//
// usage: Sample TOWN_OBJ [FOLDER]    reads tutorials/town.obj, and writes town.wnav to the folder

using Wend;
using Wend.Sample;

if (args.Length == 0)
{
    Console.Error.WriteLine("usage: Sample TOWN_OBJ [FOLDER]");
    return 2;
}
var start = new Vec3(22, 0, 54);
var goal = new Vec3(80, 3.5F, 6);  // On the upper floor of the market hall.
const float Tick = 0.05F;

// The level's material names become tags. A game bakes once, and ships the file.
var mesh = new ObjLevel(args[0]);
string file = Path.Combine(args.Length > 1 ? args[1] : ".", "town.wnav");
// [bake]
using NavData town = NavData.Bake(new Level
{
    Vertices = mesh.Vertices.ToArray(),
    Indices = mesh.Indices.ToArray(),
    TriangleTags = mesh.TriangleTags.ToArray(),
    Tags = mesh.Tags.ToArray(),
});
town.Save(file);
using var database = new Database(town);
// [/bake]
Console.WriteLine($"Baked {town.GetInfo().TriangleCount} triangles into {file}");

// [policies]
using var neverOnStreet = new Policy(new PolicyRules { PriceTag = tag => tag.Name == "street" ? float.PositiveInfinity : 1 });
using var waryOfStreet = new Policy(new PolicyRules { Costs = { ["street"] = 4 } });
using var anywhere = new Policy();
// [/policies]

using var query = new Query(database);
using var world = new World();
world.AddDatabase(database);
var walkers = new List<Walker>();
Walker child = Send("child: street forbidden", neverOnStreet);
Walker adult = Send("adult: street costs 4 times", waryOfStreet);
Walker dog = Send("dog: street is like the rest", anywhere);

for (float time = Tick; walkers.Any(walker => walker.ArrivalTime == 0); time += Tick)
{
    Check(time < 300, "every bot arrives");
    // [tick]
    world.Update(Tick);
    foreach (ref readonly BotEvent happened in world.Events)
    {
        Walker walker = walkers[(int)happened.UserValue];
        if (happened.Kind == EventKind.TagEntered) walker.Route.Add(happened.Tag.Name);
        if (happened.Kind == EventKind.TripEnded && happened.Result == Result.Ok)
        {
            walker.ArrivalTime = time;
            world.GetBot(happened.Bot).Remove();  // Makes room for the next to arrive.
        }
    }
    // [/tick]
}
foreach (Walker walker in walkers)
{
    Console.WriteLine($"{walker.Name,-28} cost {walker.Plan.Cost,5:F1}, {walker.Plan.Length,5:F1} m, arrives after {walker.ArrivalTime:F1} s");
    Console.WriteLine($"    by {string.Join(", ", walker.Route.Where(tag => tag != "pavement"))}");
}

Check(child.Route.Contains("crosswalk") && !child.Route.Contains("street"), "the child keeps to the crosswalk");
// Where it narrows the street is 4 m wide, and each metre of it costs 3 extra.
Check(Math.Abs(adult.Plan.Cost - adult.Plan.Length - 4 * 3) < 1, "the adult crosses at the narrows");
Check(!dog.Route.Contains("bridge"), "the dog follows the street over the river");
Check(dog.ArrivalTime < adult.ArrivalTime && adult.ArrivalTime < child.ArrivalTime, "freedom is faster");
return 0;

Walker Send(string name, Policy policy)
{
    // [path]
    Result result = query.FindPath(policy, start, goal, out PathInfo plan, new PathOptions { WallMargin = 0.1F });
    ReadOnlySpan<PathPoint> points = query.GetPath();
    // [/path]
    Check(result == Result.Ok && points.Length == plan.PointCount, "every bot has a way to the goal");
    // [bot]
    Bot bot = world.AddBot(policy, start, new BotSettings { MaxSpeed = 1.5F }, userValue: (ulong)walkers.Count);
    bot.GoTo(goal);
    // [/bot]
    walkers.Add(new Walker(name, plan));
    return walkers[^1];
}

static void Check(bool holds, string claim)
{
    if (!holds) throw new InvalidOperationException($"It is not so that {claim}.");
}

internal sealed record Walker(string Name, PathInfo Plan)
{
    /// <summary>The tags that it has entered, in order.</summary>
    public List<string> Route { get; } = new();
    public float ArrivalTime { get; set; }
}
