using System.Runtime.CompilerServices;

namespace Wend.Tests;

internal static class Expect
{
    public static void That(bool holds, [CallerArgumentExpression("holds")] string claim = "")
    {
        if (!holds) throw new InvalidOperationException(claim);
    }

    public static void Equal<T>(T actual, T expected) =>
        That(EqualityComparer<T>.Default.Equals(actual, expected), $"{actual} is not {expected}");

    public static void Near(double actual, double expected, double slack = 0.05) =>
        That(Math.Abs(actual - expected) <= slack, $"{actual} is not near {expected}");

    public static TException Throws<TException>(Action act) where TException : Exception
    {
        try
        {
            act();
        }
        catch (TException exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"no {typeof(TException).Name} was thrown");
    }

    public static void Fails(Result result, Action act) => Equal(Throws<WendException>(act).Result, result);
}
