using System.Numerics;
using static Wend.Tests.Expect;

namespace Wend.Tests;

internal sealed class BotTests : Yard
{
    public void ABotStopsAtADoorCrossesALinkAndArrives()
    {
        LinkId bridge = AddBridge();
        Database.AddVolume(Outline(30, -1, 31, 31), new VolumeDesc { Bottom = -1, Top = 1, Tag = new NavTag("gate", "door", 7) });
        Bot bot = World.AddBot(Anywhere, South, new BotSettings { AreLinksCrossedByGame = true }, userValue: 99);
        bot.SetStopsAt("door");
        bot.GoTo(Island);
        BotEvent step = TickUntil(EventKind.StepReached);
        Equal((step.Tag.Label, step.Tag.SmartObjectId, step.UserValue, World.GetBot(step.Bot)), ("door", 7U, 99UL, bot));
        That(bot.GetPath().ToArray().Any(point => point.Link == bridge));
        bot.AnswerStep(true);
        bot.SetPosition(TickUntil(EventKind.LinkEntered).LinkTo);
        bot.CompleteLink();
        Equal(TickUntil(EventKind.TripEnded).Result, Result.Ok);
        Equal(bot.GetStatus().Tag.Name, "grass");
        Equal(World.GetStats().Bots.Steps, 1UL);

        bot.GoTo(South);
        Equal(TickUntil(EventKind.TripEnded).Result, Result.Unreachable);
        That(bot.GetReason().Length > 0);
        bot.Remove();
        Fails(Result.InvalidHandle, bot.Stop);
    }

    public void ASavedBotGoesOnAndIsFollowed()
    {
        Bot first = World.AddBot(Anywhere, South, new BotSettings { MaxSpeed = 1 });
        first.GoTo(North);
        TickUntil(EventKind.TagEntered);
        byte[] saved = first.Save();
        first.Remove();
        Bot leader = World.AddBot(Anywhere, Island);
        leader.Restore(saved);
        Equal(leader.GetSettings().MaxSpeed, 1);
        Bot follower = World.AddBot(Anywhere, South);
        follower.Follow(leader, new Vec2(-2, 0));
        for (int tick = 0; tick < 400; ++tick) World.Update(Tick);
        Near(Vector3.Distance(follower.GetStatus().Position, new Vector3(5, 0, 23)), 0, 0.3);
    }

    public void ManyEventsOfOneUpdateAllArrive()
    {
        for (int index = 0; index < 200; ++index)
            World.AddBot(Anywhere, new Vec3(2 + index % 25, 0, 1 + index / 25), userValue: (ulong)index).GoTo(North);
        World.Update(Tick, new Budget { QuerySteps = ulong.MaxValue });
        var found = World.Events.ToArray().Where(happened => happened.Kind == EventKind.PathFound).ToList();
        World.Update(Tick, new Budget { QuerySteps = ulong.MaxValue });
        found.AddRange(World.Events.ToArray().Where(happened => happened.Kind == EventKind.PathFound));
        Equal(found.Select(happened => happened.UserValue).Distinct().Count(), 200);
    }

    public void WarmedUpQueriesAndTicksMakeNoGarbage()
    {
        using var byBorder = new Policy(new PolicyRules { CanEnter = (_, to, _) => to.Name != "grass" });
        Bot bot = World.AddBot(byBorder, South);
        ObstacleId crate = Database.AddObstacle(new ObstacleDesc());
        var options = new PathOptions { WallMargin = 0.5F };
        int entries = 0;
        void Walk(Vec3 goal)
        {
            for (int tick = 0; tick < 320; ++tick)
            {
                bot.GoTo(goal);
                Database.SetObstacle(crate, new ObstacleDesc { Position = new(30, 0, tick * 0.01F) });
                World.Update(Tick);
                foreach (ref readonly BotEvent happened in World.Events)
                    entries += happened.Kind == EventKind.TagEntered && happened.Tag.Name == "straße" ? 1 : 0;
                Vec3 at = bot.GetStatus().Position;
                bot.GetPath();
                Query.FindPath(OffStreets, at, goal, out _, options);
                Query.GetPath();
                Query.FindTravelCost(Anywhere, at, Island, out _);
                Query.CanGo(OffStreets, at, goal, out _);
                Query.FindClosestPoint(OffStreets, at, out _);
            }
        }
        Walk(North);
        long before = GC.GetAllocatedBytesForCurrentThread();
        Walk(South);
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        Equal(entries, 2);
    }

    public void HooksAreHeardAndMayThrow()
    {
        int lines = 0, begun = 0, ended = 0;
        Hooks.SetLogger((_, _) => throw new FormatException($"{++lines}"), LogLevel.Info);
        Hooks.SetProfiler(_ => throw new FormatException($"{++begun}"), () => throw new FormatException($"{++ended}"));
        using (new Yard()) World.Update(Tick);
        Hooks.SetLogger(null);
        Hooks.SetProfiler(null, null);
        That(lines > 0 && begun > 0 && ended == begun);
        Equal(Hooks.NativeVersion.ToString(), typeof(Hooks).Assembly.GetName().Version!.ToString(3));
    }
}
