using System;
using System.Runtime.InteropServices;

namespace Wend;

/// <summary>What a piece of ground or a link is. It is a value, and may be kept for any time.</summary>
/// <remarks>Given to Wend, <c>default</c> is "ground". From Wend, it is no tag.</remarks>
[StructLayout(LayoutKind.Sequential)]
public readonly unsafe struct NavTag : IEquatable<NavTag>
{
    // Outside this library both are null or come from Text.Keep().
    private readonly byte* name;
    private readonly byte* label;
    private readonly uint smartObjectId;
    private readonly int userValue0;
    private readonly int userValue1;
    private readonly int userValue2;
    private readonly int userValue3;

    /// <summary>A tag with these parts.</summary>
    public NavTag(string name, string label = "", uint smartObjectId = 0, (int, int, int, int) userValues = default)
        : this(Text.Keep(name), label == "" ? null : Text.Keep(label), smartObjectId, userValues)
    {
    }

    private NavTag(byte* name, byte* label, uint smartObjectId, (int, int, int, int) userValues)
    {
        this.name = name;
        this.label = label;
        this.smartObjectId = smartObjectId;
        (userValue0, userValue1, userValue2, userValue3) = userValues;
    }

    /// <summary>True if it is no tag, as at a wall.</summary>
    public bool IsNone => name == null;
    /// <summary>What kind of ground it is, such as "street". Empty if it is no tag.</summary>
    public string Name => Text.OfKept(name);
    /// <summary>What a bot has to deal with on entering, such as "door". May be empty.</summary>
    public string Label => Text.OfKept(label);
    /// <summary>The game object that it belongs to, or 0.</summary>
    public uint SmartObjectId => smartObjectId;
    /// <summary>The game's own integers.</summary>
    public (int, int, int, int) UserValues => (userValue0, userValue1, userValue2, userValue3);

    /// <summary>A tag with this name.</summary>
    public static implicit operator NavTag(string name) => new(name);
    /// <summary>True if all parts are equal.</summary>
    public static bool operator ==(NavTag a, NavTag b) => a.Equals(b);
    /// <summary>True if a part differs.</summary>
    public static bool operator !=(NavTag a, NavTag b) => !a.Equals(b);

    /// <inheritdoc/>
    public bool Equals(NavTag other) =>
        name == other.name && label == other.label && smartObjectId == other.smartObjectId && UserValues == other.UserValues;
    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is NavTag other && Equals(other);
    /// <inheritdoc/>
    public override int GetHashCode() => HashCode.Combine((IntPtr)name, (IntPtr)label, smartObjectId, UserValues);
    /// <summary>Its name.</summary>
    public override string ToString() => Name;

    /// <summary>The same tag with text that lasts. Every tag from the native library goes through this at once.</summary>
    internal NavTag Keep() =>
        new(Text.Keep(name), label == null || *label == 0 ? null : Text.Keep(label), smartObjectId, UserValues);
}
