using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Wend;

/// <summary>One bake: it pins a <see cref="Level"/> for the native library, and takes its callbacks.</summary>
internal sealed unsafe class Baker
{
    private static readonly Native.WendProgress OnProgress = Progress;
    private static readonly Native.WendWarning OnWarning = Warning;

    private readonly Func<float, bool>? onProgress;
    private readonly Action<string>? onWarning;
    private volatile ExceptionDispatchInfo? fault;

    public Baker(Func<float, bool>? onProgress, Action<string>? onWarning) =>
        (this.onProgress, this.onWarning) = (onProgress, onWarning);

    public NavDataHandle Bake(Level level, BakeSettings settings)
    {
        if (level.Indices.Length % 3 != 0)
            throw new ArgumentException("The number of indices is not a multiple of three.", nameof(level));
        if (!level.TriangleTags.IsEmpty && level.TriangleTags.Length != level.Indices.Length / 3)
            throw new ArgumentException("There is not one of TriangleTags for each triangle.", nameof(level));
        var names = new byte*[level.UnwalkableTags.Length];
        for (int index = 0; index < names.Length; ++index) names[index] = Text.Keep(level.UnwalkableTags[index]);

        var held = new List<GCHandle> { GCHandle.Alloc(this) };
        try
        {
            fixed (Vec3* vertices = level.Vertices, seeds = level.Seeds)
            fixed (int* indices = level.Indices, triangleTags = level.TriangleTags)
            fixed (NavTag* tags = level.Tags)
            fixed (VolumeDesc* volumes = PinVolumes(level, held))
            fixed (LinkDesc* links = level.Links)
            fixed (byte** unwalkable = names)
            {
                var desc = new LevelDesc
                {
                    Vertices = vertices,
                    VertexCount = level.Vertices.Length,
                    Indices = (uint*)indices,
                    TriangleCount = level.Indices.Length / 3,
                    TriangleTags = (uint*)triangleTags,
                    Tags = tags,
                    TagCount = level.Tags.Length,
                    Volumes = volumes,
                    VolumeCount = level.Volumes.Length,
                    Links = links,
                    LinkCount = level.Links.Length,
                };
                settings.Seeds = seeds;
                settings.SeedCount = level.Seeds.Length;
                settings.UnwalkableTags = unwalkable;
                settings.UnwalkableTagCount = names.Length;
                settings.Context = (void*)GCHandle.ToIntPtr(held[0]);
                return Run(desc, settings);
            }
        }
        finally
        {
            foreach (GCHandle handle in held) handle.Free();
        }
    }

    private static VolumeDesc[] PinVolumes(Level level, List<GCHandle> held)
    {
        var volumes = new VolumeDesc[level.Volumes.Length];
        for (int index = 0; index < volumes.Length; ++index)
        {
            (Vec2[] outline, volumes[index]) = level.Volumes[index];
            if (outline is null) throw new ArgumentException($"The outline of Volumes[{index}] is null.", nameof(level));
            volumes[index].CornerCount = outline.Length;
            held.Add(GCHandle.Alloc(outline, GCHandleType.Pinned));
            volumes[index].Corners = (Vec2*)held[^1].AddrOfPinnedObject();
        }
        return volumes;
    }

    private NavDataHandle Run(LevelDesc desc, BakeSettings settings)
    {
        if (onProgress != null) settings.OnProgress = Marshal.GetFunctionPointerForDelegate(OnProgress);
        if (onWarning != null) settings.OnWarning = Marshal.GetFunctionPointerForDelegate(OnWarning);
        NavDataHandle made;
        Result result = Native.wend_nav_data_bake(&desc, &settings, &made);
        if (fault != null && result == Result.Ok) Native.wend_nav_data_destroy(made);
        fault?.Throw();
        WendException.ThrowOnError(result);
        return made;
    }

    private static Baker Of(void* context) => (Baker)GCHandle.FromIntPtr((IntPtr)context).Target;

    [MonoPInvokeCallback(typeof(Native.WendProgress))]
    private static uint Progress(void* context, float fraction)
    {
        try
        {
            return Of(context).onProgress!(fraction) ? 1U : 0;
        }
        catch (Exception exception)
        {
            Of(context).fault ??= ExceptionDispatchInfo.Capture(exception);
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(Native.WendWarning))]
    private static void Warning(void* context, byte* line)
    {
        try
        {
            Of(context).onWarning!(Text.Read(line));
        }
        catch (Exception exception)
        {
            Of(context).fault ??= ExceptionDispatchInfo.Capture(exception);
        }
    }
}
