using System.Numerics;

namespace Wend;

/// <summary>Special values.</summary>
public static class Values
{
    /// <summary>In a float that says so, leaves the value to Wend.</summary>
    public const float Auto = -1;
}

/// <summary>A bool of four bytes, as the native structs have. It converts to and from <c>bool</c> by itself.</summary>
public readonly record struct Flag
{
    private readonly uint value;

    private Flag(bool isSet) => value = isSet ? 1U : 0U;

    /// <summary>From a bool.</summary>
    public static implicit operator Flag(bool isSet) => new(isSet);
    /// <summary>To a bool.</summary>
    public static implicit operator bool(Flag flag) => flag.value != 0;

    /// <summary>"True" or "False".</summary>
    public override string ToString() => ((bool)this).ToString();
}

public partial record struct Vec3
{
    /// <summary>From the base library's vector.</summary>
    public static implicit operator Vec3(Vector3 vector) => new(vector.X, vector.Y, vector.Z);
    /// <summary>To the base library's vector, which has the arithmetic.</summary>
    public static implicit operator Vector3(Vec3 vector) => new(vector.X, vector.Y, vector.Z);
}
