using System;
using System.Runtime.InteropServices;

namespace Wend;

/// <summary>The static methods through which the native library asks a <see cref="PolicyRules"/>.</summary>
internal static unsafe class PolicyCallbacks
{
    // These fields keep the delegates, and so the pointers to them, alive.
    private static readonly Native.WendPriceTag OnPriceTag = PriceTag;
    private static readonly Native.WendPriceLink OnPriceLink = PriceLink;
    private static readonly Native.WendPriceTriangle OnPriceTriangle = PriceTriangle;
    private static readonly Native.WendPriceSlope OnPriceSlope = PriceSlope;
    private static readonly Native.WendCanEnter OnCanEnter = CanEnter;
    private static readonly Native.WendRelease OnRelease = Release;

    /// <summary>Returns the context, which the native library frees once the policy has been made.</summary>
    public static GCHandle Connect(PolicyRules rules, ref PolicyDesc desc)
    {
        if (rules.PriceTag != null) desc.PriceTag = Marshal.GetFunctionPointerForDelegate(OnPriceTag);
        if (rules.PriceLink != null) desc.PriceLink = Marshal.GetFunctionPointerForDelegate(OnPriceLink);
        if (rules.PriceTriangle != null) desc.PriceTriangle = Marshal.GetFunctionPointerForDelegate(OnPriceTriangle);
        if (rules.PriceSlope != null) desc.PriceSlope = Marshal.GetFunctionPointerForDelegate(OnPriceSlope);
        if (rules.CanEnter != null) desc.CanEnter = Marshal.GetFunctionPointerForDelegate(OnCanEnter);
        desc.Release = Marshal.GetFunctionPointerForDelegate(OnRelease);
        GCHandle context = GCHandle.Alloc(rules);
        desc.Context = (void*)GCHandle.ToIntPtr(context);
        return context;
    }

    private static PolicyRules RulesOf(void* context) => (PolicyRules)GCHandle.FromIntPtr((IntPtr)context).Target;

    [MonoPInvokeCallback(typeof(Native.WendPriceTag))]
    private static float PriceTag(void* context, NavTag* tag)
    {
        try
        {
            return RulesOf(context).PriceTag!(tag->Keep());
        }
        catch (Exception exception)
        {
            Calls.Note(exception);
            return float.NaN;
        }
    }

    [MonoPInvokeCallback(typeof(Native.WendPriceLink))]
    private static float PriceLink(void* context, LinkCrossing* link)
    {
        try
        {
            return RulesOf(context).PriceLink!((*link) with { Tag = link->Tag.Keep() });
        }
        catch (Exception exception)
        {
            Calls.Note(exception);
            return float.NaN;
        }
    }

    [MonoPInvokeCallback(typeof(Native.WendPriceTriangle))]
    private static float PriceTriangle(void* context, Triangle* triangle)
    {
        try
        {
            return RulesOf(context).PriceTriangle!((*triangle) with { Tag = triangle->Tag.Keep() });
        }
        catch (Exception exception)
        {
            Calls.Note(exception);
            return float.NaN;
        }
    }

    [MonoPInvokeCallback(typeof(Native.WendPriceSlope))]
    private static float PriceSlope(void* context, float risePerMetre)
    {
        try
        {
            return RulesOf(context).PriceSlope!(risePerMetre);
        }
        catch (Exception exception)
        {
            Calls.Note(exception);
            return float.NaN;
        }
    }

    [MonoPInvokeCallback(typeof(Native.WendCanEnter))]
    private static uint CanEnter(void* context, NavTag* from, NavTag* to, Vec3* at)
    {
        try
        {
            return RulesOf(context).CanEnter!(from->Keep(), to->Keep(), *at) ? 1U : 0;
        }
        catch (Exception exception)
        {
            Calls.Note(exception);
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(Native.WendRelease))]
    private static void Release(void* context) => GCHandle.FromIntPtr((IntPtr)context).Free();
}
