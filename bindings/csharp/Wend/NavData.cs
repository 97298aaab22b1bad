using System;
using static Wend.Calls;

namespace Wend;

/// <summary>One sector of walkable ground, which never changes. Add it to a <see cref="Database"/> to query it.</summary>
public sealed unsafe class NavData : IDisposable
{
    private readonly Owner<NavDataHandle> owner;

    private NavData(NavDataHandle handle) => owner = new(handle, Native.wend_nav_data_destroy);

    /// <summary>Finds the ground of a level on which the centre of the agent fits.</summary>
    /// <param name="level">What to bake.</param>
    /// <param name="settings">How.</param>
    /// <param name="onProgress">Hears how much is done, from 0 to 1, on any of the bake's threads. False cancels.</param>
    /// <param name="onWarning">Hears each warning.</param>
    public static NavData Bake(
        Level level, BakeSettings? settings = null, Func<float, bool>? onProgress = null, Action<string>? onWarning = null) =>
        new(new Baker(onProgress, onWarning).Bake(level, settings ?? new BakeSettings()));

    /// <summary>Reads a .wnav file.</summary>
    public static NavData Load(string path)
    {
        NavDataHandle made;
        fixed (byte* text = Text.Encode(path)) Check(Native.wend_nav_data_load(text, &made));
        return new NavData(made);
    }

    /// <summary>Reads the bytes of a .wnav file.</summary>
    public static NavData Decode(ReadOnlySpan<byte> bytes)
    {
        NavDataHandle made;
        fixed (byte* first = bytes) Check(Native.wend_nav_data_decode(first, (nuint)bytes.Length, &made));
        return new NavData(made);
    }

    /// <summary>Writes a .wnav file, whole or not at all.</summary>
    public void Save(string path)
    {
        using var self = owner.Lease();
        fixed (byte* text = Text.Encode(path)) Check(Native.wend_nav_data_save(self, text));
    }

    /// <summary>The bytes of a .wnav file.</summary>
    public byte[] Encode()
    {
        using var self = owner.Lease();
        return Arrays.Read<NavDataHandle, byte>(
            self, (handle, bytes, capacity, count) => Native.wend_nav_data_encode(handle, bytes, capacity, count));
    }

    /// <summary>Does now, as on a loading thread, the work that a database would else do for it in its updates.</summary>
    public void Prepare()
    {
        using var self = owner.Lease();
        Check(Native.wend_nav_data_prepare(self));
    }

    /// <summary>Describes it.</summary>
    public MeshInfo GetInfo()
    {
        using var self = owner.Lease();
        MeshInfo info;
        Check(Native.wend_nav_data_get_info(self, &info, (nuint)sizeof(MeshInfo)));
        return info;
    }

    /// <summary>Lets go of it. Databases keep the sectors that were made from it.</summary>
    public void Dispose() => owner.Dispose();

    internal static Lease<NavDataHandle> Lease(NavData navData) =>
        (navData ?? throw new ArgumentNullException(nameof(navData))).owner.Lease();
}
