using System;
using System.Runtime.InteropServices;

namespace Wend;

/// <summary>Owns a native handle. The native library lets those be destroyed in any order and on any thread.</summary>
internal sealed class Owner<THandle> : SafeHandle where THandle : struct
{
    private readonly Func<THandle, Result> destroy;

    public Owner(THandle value, Func<THandle, Result> destroy) : base(IntPtr.Zero, ownsHandle: true)
    {
        Value = value;
        this.destroy = destroy;
    }

    /// <summary>It has 64 bits on every platform, so SafeHandle's own pointer cannot hold it.</summary>
    public THandle Value { get; }
    public override bool IsInvalid => false;

    /// <summary>Begins a call. Disposing meanwhile takes effect at the call's end.</summary>
    public Lease<THandle> Lease() => new(this);

    protected override bool ReleaseHandle() => destroy(Value) == Result.Ok;
}

/// <summary>Keeps a handle open for one call.</summary>
internal readonly ref struct Lease<THandle> where THandle : struct
{
    private readonly Owner<THandle> owner;

    public Lease(Owner<THandle> owner)
    {
        bool isHeld = false;
        try
        {
            owner.DangerousAddRef(ref isHeld);
        }
        catch (ObjectDisposedException)
        {
            // Each handle is named after the public class that owns it.
            throw new ObjectDisposedException(typeof(THandle).FullName[..^"Handle".Length]);
        }
        this.owner = owner;
        Calls.Enter();
    }

    public static implicit operator THandle(Lease<THandle> lease) => lease.owner.Value;

    public void Dispose()
    {
        Calls.Leave();
        owner.DangerousRelease();
    }
}
