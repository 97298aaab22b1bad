using System;

namespace Wend;

/// <summary>The collision triangles of a level, and what to bake into it.</summary>
/// <remarks>A triangle with corners a, b, c can be stood on if (b - a) x (c - a) points up.</remarks>
public ref struct Level
{
    /// <summary>They need not be welded.</summary>
    public ReadOnlySpan<Vec3> Vertices { get; set; }
    /// <summary>Three for each triangle, into <see cref="Vertices"/>.</summary>
    public ReadOnlySpan<int> Indices { get; set; }
    /// <summary>One for each triangle, into <see cref="Tags"/>. If empty, all ground is "ground".</summary>
    public ReadOnlySpan<int> TriangleTags { get; set; }
    /// <summary>Usually one for each material.</summary>
    public ReadOnlySpan<NavTag> Tags { get; set; }
    /// <summary>They tag or remove ground for good.</summary>
    public ReadOnlySpan<(Vec2[] Outline, VolumeDesc Desc)> Volumes { get; set; }
    /// <summary>Stored with the mesh.</summary>
    public ReadOnlySpan<LinkDesc> Links { get; set; }
    /// <summary>Names of tags that cannot be stood on.</summary>
    public ReadOnlySpan<string> UnwalkableTags { get; set; }
    /// <summary>If there are any, only ground that can be reached from one stays.</summary>
    public ReadOnlySpan<Vec3> Seeds { get; set; }
}
