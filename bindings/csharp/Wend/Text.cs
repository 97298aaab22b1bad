using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text;

namespace Wend;

/// <summary>UTF-8 for the native library. The text of tags is kept for good, once for each distinct string.</summary>
internal static unsafe class Text
{
    /// <summary>By hash. A GCHandle of the string lies just before the bytes.</summary>
    private static readonly ConcurrentDictionary<ulong, IntPtr> Kept = new();

    public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    /// <summary>With a zero at the end.</summary>
    public static byte[] Encode(string text)
    {
        if (text is null) throw new ArgumentNullException(nameof(text));
        if (text.Contains('\0')) throw new ArgumentException("The text has a null character.", nameof(text));
        return Encoding.UTF8.GetBytes(text + "\0");
    }

    public static byte* Keep(string text)
    {
        fixed (byte* bytes = Encode(text)) return Keep(bytes);
    }

    /// <summary>The lasting copy of some text. It allocates only for text that is new to it.</summary>
    public static byte* Keep(byte* text)
    {
        if (text == null) return null;
        ulong hash = 0xCBF29CE484222325;
        int length = 0;
        while (text[length] != 0) hash = (hash ^ text[length++]) * 0x100000001B3;
        for (; ; ++hash)
        {
            byte* kept = (byte*)(Kept.TryGetValue(hash, out IntPtr found) ? found : Add(hash, text, length));
            int same = 0;
            while (same <= length && kept[same] == text[same]) ++same;
            if (same > length) return kept;
        }
    }

    /// <summary>The string of what Keep() gave.</summary>
    public static string OfKept(byte* kept) =>
        kept == null ? "" : (string)GCHandle.FromIntPtr(((IntPtr*)kept)[-1]).Target;

    private static IntPtr Add(ulong hash, byte* text, int length)
    {
        lock (Kept)
        {
            if (Kept.TryGetValue(hash, out IntPtr found)) return found;
            var block = (IntPtr*)Marshal.AllocHGlobal(sizeof(IntPtr) + length + 1);
            block[0] = GCHandle.ToIntPtr(GCHandle.Alloc(Read(text)));
            Buffer.MemoryCopy(text, block + 1, length + 1, length + 1);
            return Kept[hash] = (IntPtr)(block + 1);
        }
    }
}
