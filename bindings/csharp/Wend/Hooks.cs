using System;
using System.Runtime.InteropServices;
using static Wend.WendException;

namespace Wend;

/// <summary>An engine's hooks. Each is for the whole process, and is set while no other thread is inside Wend.</summary>
/// <remarks>They are called on whichever threads run Wend, the finalizer's too, and must not call Wend. What they throw
/// is dropped. Null brings back the default.</remarks>
public static unsafe class Hooks
{
    private static readonly Native.WendWriteLog OnWriteLog = WriteLog;
    private static readonly Native.WendBeginZone OnBeginZone = BeginZone;
    private static readonly Native.WendEndZone OnEndZone = EndZone;

    private static Action<LogLevel, string>? write;
    private static Action<string>? begin;
    private static Action? end;

    /// <summary>The version of the native library.</summary>
    public static Version NativeVersion
    {
        get
        {
            int version = (int)Native.wend_get_version();
            return new Version(version / 10000, version / 100 % 100, version % 100);
        }
    }

    /// <summary>Sets who gets the log lines of a level and above.</summary>
    public static void SetLogger(Action<LogLevel, string>? writeLine, LogLevel least = LogLevel.Warning)
    {
        ThrowOnError(Native.wend_set_logger(PointerTo(OnWriteLog, writeLine), least, null));
        write = writeLine;
    }

    /// <summary>Sets who hears when named pieces of work begin and end. They nest, on each thread.</summary>
    public static void SetProfiler(Action<string>? beginZone, Action? endZone)
    {
        ThrowOnError(Native.wend_set_profiler(PointerTo(OnBeginZone, beginZone), PointerTo(OnEndZone, endZone), null));
        (begin, end) = (beginZone, endZone);
    }

    /// <summary>Sets the native functions that Wend's memory comes from, as in wend_c.h. No object may exist.</summary>
    public static void SetAllocator(IntPtr allocate, IntPtr deallocate, IntPtr context) =>
        ThrowOnError(Native.wend_set_allocator(allocate, deallocate, (void*)context));

    private static IntPtr PointerTo<TCallback>(TCallback callback, Delegate? wanted) where TCallback : Delegate =>
        wanted != null ? Marshal.GetFunctionPointerForDelegate(callback) : IntPtr.Zero;

    [MonoPInvokeCallback(typeof(Native.WendWriteLog))]
    private static void WriteLog(void* context, LogLevel level, byte* line)
    {
        try
        {
            write?.Invoke(level, Text.Read(line));
        }
        catch (Exception)
        {
            // It must not unwind through native code, and the work that it tells of has not failed.
        }
    }

    [MonoPInvokeCallback(typeof(Native.WendBeginZone))]
    private static ulong BeginZone(void* context, byte* name)
    {
        try
        {
            begin?.Invoke(Text.OfKept(Text.Keep(name)));
        }
        catch (Exception)
        {
            // As in WriteLog().
        }
        return 0;
    }

    [MonoPInvokeCallback(typeof(Native.WendEndZone))]
    private static void EndZone(void* context, ulong zone)
    {
        try
        {
            end?.Invoke();
        }
        catch (Exception)
        {
            // As in WriteLog().
        }
    }
}
