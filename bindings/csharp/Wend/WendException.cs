using System;

namespace Wend;

/// <summary>An error: a <see cref="Wend.Result"/> below zero. Answers such as "unreachable" are returned instead.</summary>
public sealed class WendException : Exception
{
    internal WendException(Result result, string message) : base(message) => Result = result;

    /// <summary>The kind of error.</summary>
    public Result Result { get; }

    internal static unsafe Result ThrowOnError(Result result) =>
        result >= 0 ? result : throw new WendException(result, Reword(Text.Read(Native.wend_get_last_message())));

    /// <summary>Puts advice that names functions of C into the terms of C#.</summary>
    private static string Reword(string message) => message
        .Replace(
            "pass its sizeof, and fill a struct that has a structSize with its wend_default_ function",
            "make it with 'new', which fills in the defaults, and not with 'default'")
        .Replace("wend_world_add_database()", "World.AddDatabase()");
}
