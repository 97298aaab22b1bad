using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Wend;

/// <summary>A table of costs, callbacks, or both. Their multipliers are multiplied, and infinity forbids.</summary>
/// <remarks>Callbacks run on every thread that queries or updates, and must only read. What one throws comes out of
/// the call that asked it, once the native library has returned.</remarks>
public sealed class PolicyRules
{
    /// <summary>Multipliers by tag name, for ground and links. Other tags cost 1.</summary>
    public Dictionary<string, float> Costs { get; } = new();
    /// <summary>Takes links that are jumped, or tagged "jump" or "drop".</summary>
    public bool CanJump { get; set; } = true;
    /// <summary>Takes links that are ladders, or tagged "climb" or "ladder".</summary>
    public bool CanClimb { get; set; } = true;
    /// <summary>A rise of r a metre costs 1 + Uphill * r times as much.</summary>
    public float Uphill { get; set; }
    /// <summary>The same for a fall.</summary>
    public float Downhill { get; set; }
    /// <summary>Prices ground and links by their tags.</summary>
    public Func<NavTag, float>? PriceTag { get; set; }
    /// <summary>Prices each link.</summary>
    public Func<LinkCrossing, float>? PriceLink { get; set; }
    /// <summary>Prices each triangle, which makes searches much slower.</summary>
    public Func<Triangle, float>? PriceTriangle { get; set; }
    /// <summary>Prices a rise for each metre in plan, which makes searches much slower. It cannot forbid.</summary>
    public Func<float, float>? PriceSlope { get; set; }
    /// <summary>Says whether the second tag may be entered from the first, at a place.</summary>
    public Func<NavTag, NavTag, Vec3, bool>? CanEnter { get; set; }

    internal PolicyRules Copy() => (PolicyRules)MemberwiseClone();
}

/// <summary>Which ground a kind of bot may cross, and at what cost. Any number of threads may share it.</summary>
public sealed unsafe class Policy : IDisposable
{
    private readonly Owner<PolicyHandle> owner;

    /// <summary>Takes the rules as they are now. Without any, it allows everything at cost 1.</summary>
    public Policy(PolicyRules? rules = null)
    {
        rules = rules?.Copy() ?? new PolicyRules();
        TagCost[] costs = rules.Costs.Select(row => new TagCost { Name = Text.Keep(row.Key), Multiplier = row.Value }).ToArray();
        var desc = new PolicyDesc
        {
            CostCount = costs.Length,
            CanJump = rules.CanJump,
            CanClimb = rules.CanClimb,
            Uphill = rules.Uphill,
            Downhill = rules.Downhill,
        };
        GCHandle context = PolicyCallbacks.Connect(rules, ref desc);
        PolicyHandle made;
        fixed (TagCost* rows = costs)
        {
            desc.Costs = rows;
            Result result = Native.wend_policy_create(&desc, &made);
            if (result != Result.Ok) context.Free();
            WendException.ThrowOnError(result);
        }
        owner = new(made, Native.wend_policy_destroy);
    }

    /// <summary>Lets go of it. Bots that have the policy keep it.</summary>
    public void Dispose() => owner.Dispose();

    internal static Lease<PolicyHandle> Lease(Policy policy) =>
        (policy ?? throw new ArgumentNullException(nameof(policy))).owner.Lease();
}
