using System;
using static Wend.Calls;

namespace Wend;

/// <summary>A character that plans and follows paths. Copies name the same bot, which lasts until it is removed.</summary>
public readonly unsafe record struct Bot
{
    private readonly World? world;

    internal Bot(World world, BotId id) => (this.world, Id) = (world, id);

    /// <summary>Its id, as in events.</summary>
    public BotId Id { get; }

    /// <summary>Sets the goal. The bot plans in later updates, and again whenever it has to. It may be called on every tick.</summary>
    public void GoTo(Vec3 goal)
    {
        using var home = Lease();
        Check(Native.wend_bot_go_to(Id, goal));
    }

    /// <summary>Goes after another bot, until it is within reach of it along the route.</summary>
    public void Chase(Bot target, float reach = 1)
    {
        using var home = Lease();
        Check(Native.wend_bot_chase(Id, target.Id, reach));
    }

    /// <summary>Keeps a place beside another bot. The offset is for a leader that faces +X, and turns with it.</summary>
    public void Follow(Bot leader, Vec2 offset)
    {
        using var home = Lease();
        Check(Native.wend_bot_follow(Id, leader.Id, offset));
    }

    /// <summary>Keeps one of several evenly spaced places on a circle round another bot.</summary>
    public void Surround(Bot target, float radius, uint index, uint count)
    {
        using var home = Lease();
        Check(Native.wend_bot_surround(Id, target.Id, radius, index, count));
    }

    /// <summary>Drops the goal, and brakes to a halt.</summary>
    public void Stop()
    {
        using var home = Lease();
        Check(Native.wend_bot_stop(Id));
    }

    /// <summary>Plans the trip anew at once.</summary>
    public void Replan()
    {
        using var home = Lease();
        Check(Native.wend_bot_replan(Id));
    }

    /// <summary>Freezes it at once, or lets it go on.</summary>
    public void SetPaused(bool isPaused)
    {
        using var home = Lease();
        Check(Native.wend_bot_set_paused(Id, isPaused));
    }

    /// <summary>Puts it somewhere else, at rest and without a goal.</summary>
    public void Teleport(Vec3 position)
    {
        using var home = Lease();
        Check(Native.wend_bot_teleport(Id, position));
    }

    /// <summary>Tells it where the game has moved it.</summary>
    public void SetPosition(Vec3 position)
    {
        using var home = Lease();
        Check(Native.wend_bot_set_position(Id, position));
    }

    /// <summary>Ends the crossing of a link. It goes on from the far end.</summary>
    public void CompleteLink()
    {
        using var home = Lease();
        Check(Native.wend_bot_complete_link(Id));
    }

    /// <summary>Gives up the crossing of a link.</summary>
    public void AbortLink()
    {
        using var home = Lease();
        Check(Native.wend_bot_abort_link(Id));
    }

    /// <summary>Sets whether it stops before ground and links with this label, and raises <see cref="EventKind.StepReached"/>.</summary>
    public void SetStopsAt(string label, bool stops = true)
    {
        using var home = Lease();
        Check(Native.wend_bot_set_stops_at(Id, Text.Keep(label), stops));
    }

    /// <summary>Lets it go on from its step. If it may not pass, it looks for another way.</summary>
    public void AnswerStep(bool mayPass)
    {
        using var home = Lease();
        Check(Native.wend_bot_answer_step(Id, mayPass));
    }

    /// <summary>Changes its policy, and has it check its path. Pass the same one when a callback's answers have changed.</summary>
    public void SetPolicy(Policy policy)
    {
        using var home = Lease();
        using var rules = Policy.Lease(policy);
        Check(Native.wend_bot_set_policy(Id, rules));
    }

    /// <summary>Replaces its settings.</summary>
    public void SetSettings(BotSettings settings)
    {
        using var home = Lease();
        Check(Native.wend_bot_set_settings(Id, &settings));
    }

    /// <summary>Its settings.</summary>
    public BotSettings GetSettings()
    {
        using var home = Lease();
        BotSettings settings;
        Check(Native.wend_bot_get_settings(Id, &settings, (nuint)sizeof(BotSettings)));
        return settings;
    }

    /// <summary>Replaces its follower settings.</summary>
    public void SetFollowerSettings(FollowerSettings settings)
    {
        using var home = Lease();
        Check(Native.wend_bot_set_follower_settings(Id, &settings));
    }

    /// <summary>Replaces its navigator settings.</summary>
    public void SetNavigatorSettings(NavigatorSettings settings)
    {
        using var home = Lease();
        Check(Native.wend_bot_set_navigator_settings(Id, &settings));
    }

    /// <summary>Its state and its output.</summary>
    public BotStatus GetStatus()
    {
        using var home = Lease();
        BotStatus status;
        Check(Native.wend_bot_get_status(Id, &status, (nuint)sizeof(BotStatus)));
        return status with { Tag = status.Tag.Keep() };
    }

    /// <summary>One line on why its trip has failed or waits, or else "".</summary>
    public string GetReason()
    {
        using var home = Lease();
        byte* reason;
        Check(Native.wend_bot_get_reason(Id, &reason));
        return Text.Read(reason);
    }

    /// <summary>The points of its path. The next such call on any bot of its world overwrites them.</summary>
    public ReadOnlySpan<PathPoint> GetPath()
    {
        using var home = Lease();
        return world!.ReadPath(Id);
    }

    /// <summary>Bytes for a saved game: its settings, motion, path and trip.</summary>
    public byte[] Save()
    {
        using var home = Lease();
        return Arrays.Read<BotId, byte>(Id, (id, bytes, capacity, count) => Native.wend_bot_save(id, bytes, capacity, count));
    }

    /// <summary>Makes it what the saved one was. It keeps its own policy, follower settings, stops and user value.</summary>
    public void Restore(ReadOnlySpan<byte> bytes)
    {
        using var home = Lease();
        fixed (byte* first = bytes) Check(Native.wend_bot_restore(Id, first, (nuint)bytes.Length));
    }

    /// <summary>Removes it from its world.</summary>
    public void Remove()
    {
        using var home = Lease();
        Check(Native.wend_bot_remove(Id));
    }

    private Lease<WorldHandle> Lease() => (world ?? throw new WendException(Result.InvalidHandle, "the Bot is null")).Lease();
}
