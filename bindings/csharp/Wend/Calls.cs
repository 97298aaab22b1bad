using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Wend;

/// <summary>Ends native calls. What a policy throws is caught before native code, and thrown again here.</summary>
internal static class Calls
{
    [ThreadStatic] private static int depth;
    [ThreadStatic] private static ExceptionDispatchInfo? ownFault;
    /// <summary>From a thread of a world's pool, which has no managed caller.</summary>
    private static ExceptionDispatchInfo? workerFault;

    public static void Enter() => ++depth;
    public static void Leave() => --depth;

    /// <summary>Keeps the first exception of a call.</summary>
    public static void Note(Exception exception)
    {
        if (depth > 0) ownFault ??= ExceptionDispatchInfo.Capture(exception);
        else Interlocked.CompareExchange(ref workerFault, ExceptionDispatchInfo.Capture(exception), null);
    }

    /// <summary>Makes what a worker threw this call's.</summary>
    public static void AdoptWorkerFault()
    {
        ExceptionDispatchInfo? fault = Interlocked.Exchange(ref workerFault, null);
        ownFault ??= fault;
    }

    /// <summary>Returns an answer, and throws for an error.</summary>
    public static Result Check(Result result)
    {
        ExceptionDispatchInfo? fault = ownFault;
        ownFault = null;
        fault?.Throw();
        return WendException.ThrowOnError(result);
    }

    /// <summary>Refuses an id that another database or world gave out. They share all but its top byte.</summary>
    public static void CheckOwner(ulong idOwner, ulong bits)
    {
        if (idOwner != 0 && idOwner << 8 != bits << 8)
            throw new WendException(Result.InvalidHandle, "the id is of another database or world");
    }
}

/// <summary>Unity's IL2CPP looks for an attribute of this name on each method that native code calls.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type type) => Type = type;

    public Type Type { get; }
}
