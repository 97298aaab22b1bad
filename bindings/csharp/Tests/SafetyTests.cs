using System.Runtime.CompilerServices;
using static Wend.Tests.Expect;

namespace Wend.Tests;

internal sealed class SafetyTests : Yard
{
    public void WhatACallbackThrowsComesOutOfTheCallThatAskedIt()
    {
        AddBridge();
        foreach (PolicyRules rules in new PolicyRules[]
        {
            new() { PriceTag = _ => throw new FormatException() },
            new() { PriceLink = _ => throw new FormatException() },
            new() { PriceTriangle = _ => throw new FormatException() },
            new() { PriceSlope = _ => throw new FormatException() },
            new() { CanEnter = (_, _, _) => throw new FormatException() },
        })
        {
            using var policy = new Policy(rules);
            Throws<FormatException>(() => PathCost(policy, Island));
            Near(PathCost(Anywhere, North), 20);
        }
        Throws<FormatException>(() => NavData.Bake(Floors(), new BakeSettings { Threads = 2 }, _ => throw new FormatException()));
        Fails(Result.Cancelled, () => NavData.Bake(Floors(), onProgress: _ => false));
    }

    public void WhatACallbackThrowsOnAWorkerThreadComesOutOfTheUpdate()
    {
        int home = Environment.CurrentManagedThreadId;
        using var worker = new ManualResetEventSlim();
        bool isArmed = false;
        using var policy = new Policy(new PolicyRules
        {
            PriceTag = _ =>
            {
                if (Environment.CurrentManagedThreadId == home)
                {
                    if (isArmed) worker.Wait(1);  // Leaves the workers some of the work.
                    return 1;
                }
                worker.Set();
                throw new FormatException();
            },
        });
        using var world = new World(new WorldSettings { Threads = 3 });
        world.AddDatabase(Database);
        for (int index = 0; index < 200; ++index) world.AddBot(policy, new Vec3(2 + index % 25, 0, 1 + index / 25)).GoTo(North);
        isArmed = true;
        Throws<FormatException>(() =>
        {
            for (int tick = 0; tick < 100; ++tick) world.Update(Tick);
        });
    }

    public void ACallbackMayDisposeOfEverythingButNotChangeIt()
    {
        using var policy = new Policy(new PolicyRules
        {
            PriceTag = tag =>
            {
                if (tag.Name == "straße") Dispose();
                return tag.Name == "straße" ? float.PositiveInfinity : 1;
            },
        });
        using var meddler = new Policy(new PolicyRules
        {
            PriceTag = _ =>
            {
                Database.RemoveSector(Sector);
                return 1;
            },
        });
        Fails(Result.Busy, () => PathCost(meddler, North));
        Equal(Query.CanGo(policy, South, North, out RayHit hit), Result.Blocked);
        Equal(hit.Tag.Name, "straße");
        Throws<ObjectDisposedException>(() => PathCost(policy, North));
    }

    public void AWorldLetsGoOfADatabaseThatIsDisposedOf()
    {
        Database.Dispose();
        World.RemoveDatabase(Database);
        Equal(World.Databases.Count, 0);
        using NavData ground = Decode();
        using var next = new Database(ground);
        World.AddDatabase(next);
        World.AddBot(Anywhere, South).GoTo(North);
        Equal(TickUntil(EventKind.TripEnded).Result, Result.Ok);
    }

    public void NewFillsInTheDefaultsOfHookingAndAgent()
    {
        Equal(new Hooking { Sideways = 3 }, new Hooking(1, 2, 3));
        Equal(new Agent { Radius = 0.5F }, new Agent(0.5F, 1.8F, 0.4F, 45));
        var options = new PathOptions { Hooking = new Hooking { Sideways = 3 } };
        Equal(Query.FindPath(Anywhere, new Vec3(-2, 1, 5), North, out _, options), Result.Ok);
    }

    public void MistakesAreToldInTheTermsOfCSharp()
    {
        That(Throws<WendException>(() => Query.FindPath(Anywhere, South, North, out _, default(PathOptions))).Message.Contains("'new'"));
        using var stranger = new Database();
        That(Throws<WendException>(() => World.RemoveDatabase(stranger)).Message.Contains("World.AddDatabase"));
        var noOutline = new (Vec2[], VolumeDesc)[] { (null!, new VolumeDesc()) };
        That(Throws<ArgumentException>(() => NavData.Bake(Floors() with { Volumes = noOutline })).Message.Contains("Volumes[0]"));
        Database.Dispose();
        Equal(Throws<ObjectDisposedException>(() => Database.Update()).ObjectName, "Wend.Database");
    }

    public void ThreadsShareADatabaseAndAPolicy() => Parallel.For(0, 4, _ =>
    {
        using var own = new Query(Database);
        for (int round = 0; round < 200; ++round)
        {
            own.FindPath(OffStreets, South, North, out PathInfo info);
            Near(info.Cost, ByCrosswalk);
        }
    });

    public void FinalizersDoNoHarmToWhatIsStillInUse()
    {
        Bot bot = AddBotWithALostPolicy(World);
        for (int round = 0; round < 30; ++round)
        {
            Litter(Database);
            GC.Collect();  // The finalizers run on their own thread, beside this edit.
            Database.RemoveVolume(Database.AddVolume(Outline(1, 1, 9, 9), new VolumeDesc { Top = 1 }));
            World.Update(Tick);
        }
        GC.WaitForPendingFinalizers();
        bot.GoTo(North);
        That(TickUntil(EventKind.PathFound).Cost > ByCrosswalk);
    }

    public static void FinalizersFreeEverythingAndCallbacksGoToo()
    {
        WeakReference captured = Litter(null);
        for (int pass = 0; pass < 3; ++pass)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        That(!captured.IsAlive);
        Hooks.SetAllocator(IntPtr.Zero, IntPtr.Zero, IntPtr.Zero);  // This fails while the library holds any memory.
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Bot AddBotWithALostPolicy(World world) =>
        world.AddBot(new Policy(new PolicyRules { PriceTag = tag => tag.Name == "straße" ? 100 : 1 }), South);

    /// <summary>Drops one of everything, in use, and returns what its policy holds on to.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Litter(Database? database)
    {
        float[] price = { 2 };
        var policy = new Policy(new PolicyRules { PriceTag = _ => price[0] });
        database ??= new Database(Decode());
        var world = new World();
        world.AddDatabase(database);
        world.AddBot(policy, South, new BotSettings { Body = new Body(1, 0) }).GoTo(North);
        world.Update(Tick);
        new Query(database).FindPath(policy, South, North, out _);
        return new WeakReference(price);
    }
}
