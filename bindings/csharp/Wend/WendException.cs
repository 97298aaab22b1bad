using System;

namespace Wend;

/// <summary>An error: a <see cref="Wend.Result"/> below zero. Answers such as "unreachable" are returned instead.</summary>
public sealed class WendException : Exception
{
    internal WendException(Result result, string message) : base(message) => Result = result;

    /// <summary>The kind of error.</summary>
    public Result Result { get; }

    internal static unsafe Result ThrowOnError(Result result) =>
        result >= 0 ? result : throw new WendException(result, Text.Read(Native.wend_get_last_message()));
}
