using System;

namespace Wend;

/// <summary>Reads the arrays that the native library fills.</summary>
internal static unsafe class Arrays
{
    public delegate Result Fill<in THandle, TItem>(THandle handle, TItem* items, nuint capacity, nuint* count)
        where TItem : unmanaged;

    /// <summary>Fills a buffer, which grows if it has to, and returns the part that is in use.</summary>
    public static Span<TItem> Read<THandle, TItem>(THandle handle, Fill<THandle, TItem> fill, ref TItem[] buffer)
        where TItem : unmanaged
    {
        while (true)
        {
            nuint count = 0;
            Result result;
            fixed (TItem* items = buffer) result = fill(handle, items, (nuint)buffer.Length, &count);
            if (result != Result.BufferTooSmall) Calls.Check(result);
            if (count <= (nuint)buffer.Length) return buffer.AsSpan(0, (int)count);
            buffer = new TItem[Math.Max(checked((int)count), 2 * buffer.Length)];
        }
    }

    /// <summary>A new array of just the right length.</summary>
    public static TItem[] Read<THandle, TItem>(THandle handle, Fill<THandle, TItem> fill) where TItem : unmanaged
    {
        TItem[] items = Array.Empty<TItem>();
        Read(handle, fill, ref items);
        return items;
    }
}
