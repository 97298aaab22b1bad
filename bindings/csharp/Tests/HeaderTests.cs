using System.Diagnostics;
using System.Globalization;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Wend.Tests.Expect;

namespace Wend.Tests;

/// <summary>Writes what the assembly believes of wend_c.h as static assertions, for a C++ compiler to judge.</summary>
internal static class HeaderTests
{
    private const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    private const string Prelude = @"
        #include <type_traits>
        #include <wend/wend_c.h>
        struct Callback;
        template <class T> struct Plain { using Type = T; };
        template <class T> using P = typename Plain<std::remove_cv_t<T>>::Type;
        template <class T> struct Plain<T*> { using Type = P<T>*; };
        template <class R, class... A> struct Plain<R (*)(A...)> { using Type = Callback; };
        template <class R, class... A> struct Plain<R(A...)> { using Type = P<R>(P<A>...); };
        template <class A, class B> constexpr bool kSame = std::is_same<P<A>, B>::value;
        template <class A> using Item = std::remove_reference_t<A>;";

    private static readonly Assembly Library = typeof(Query).Assembly;
    private static readonly Type Native = Library.GetType("Wend.Native")!;
    private static readonly Dictionary<string, string> NamesInC = new()
    {
        ["Void"] = "void",
        ["Byte"] = "char",
        ["Single"] = "float",
        ["Int32"] = "int32_t",
        ["UInt32"] = "uint32_t",
        ["UInt64"] = "uint64_t",
        ["UIntPtr"] = "size_t",
        ["IntPtr"] = "Callback",
        ["Flag"] = "WendBool",
        ["NavTag"] = "WendTag",
        ["BotEvent"] = "WendEvent",
        ["MeshPoint"] = "WendPoint",
        ["LevelDesc"] = "WendLevel",
    };

    internal static string IncludeFolder { get; set; } = "";
    private static string Header => Regex.Replace(File.ReadAllText(Path.Combine(IncludeFolder, "wend/wend_c.h")), "//.*", "");

    public static void EveryStructHasTheLayoutOfTheHeader()
    {
        var claims = new List<string>();
        foreach (Match one in Find(@"typedef struct (\w+) \{([^}]*)\}"))
        {
            string name = one.Groups[1].Value;
            Type type = TypeNamed(name);
            // An array in C is one field for each item in C#.
            string[] members = Regex.Matches(one.Groups[2].Value, @"(\w+)(?:\[(\d+)\])?;").SelectMany(member =>
                member.Groups[2].Success
                    ? Enumerable.Range(0, int.Parse(member.Groups[2].Value, CultureInfo.InvariantCulture)).Select(index => $"{member.Groups[1]}[{index}]")
                    : new[] { member.Groups[1].Value }).ToArray();
            FieldInfo[] fields = type.GetFields(All & ~BindingFlags.Static).OrderBy(field => field.MetadataToken).ToArray();
            Equal(string.Join(' ', fields.Select(field => field.Name.ToUpperInvariant())),
                Regex.Replace(string.Join(' ', members), @"s\[|\]", "").ToUpperInvariant());
            claims.Add($"sizeof({name}) == {typeof(Unsafe).GetMethod("SizeOf")!.MakeGenericMethod(type).Invoke(null, null)}");
            foreach ((FieldInfo field, string member) in fields.Zip(members))
            {
                // Counts are signed in C#, as its lengths are.
                string kind = Regex.IsMatch(member, "Count$|^nextPoint") && field.FieldType == typeof(int) ? "uint32_t" : InC(field.FieldType);
                claims.Add($"offsetof({name}, {member}) == {OffsetOf(field)} && kSame<Item<decltype({name}::{member})>, {kind}>");
            }
        }
        Judge(claims);
    }

    public static void EveryFunctionAndCallbackHasTheSignatureOfTheHeader()
    {
        MethodInfo[] functions = Native.GetMethods(All).Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();
        Type[] callbacks = Native.GetNestedTypes(All);
        ExpectSameNames(functions.Select(function => function.Name), @"\b(wend_\w+)\(");
        ExpectSameNames(callbacks.Select(callback => callback.Name), @"WEND_CALL\* (\w+)\)");
        foreach (MethodInfo function in functions) Marshal.Prelink(function);  // The library exports it.
        Judge(functions.Select(function => $"kSame<decltype({function.Name}), {InC(function)}>").Concat(
            callbacks.Select(callback => $"kSame<std::remove_pointer_t<{callback.Name}>, {InC(callback.GetMethod("Invoke")!)}>")));
    }

    public static void EveryEnumHasTheValuesOfTheHeader()
    {
        ExpectSameNames(Library.GetTypes().Where(type => type.IsEnum).Select(InC), @"typedef int32_t (\w+);");
        var claims = new List<string> { $"WEND_AUTO == {Values.Auto}" };
        foreach (Match one in Find(@"typedef int32_t (\w+);\s*enum \{([^}]*)\}"))
        {
            FieldInfo[] values = TypeNamed(one.Groups[1].Value).GetFields(BindingFlags.Public | BindingFlags.Static);
            MatchCollection constants = Regex.Matches(one.Groups[2].Value, @"WEND_\w+");
            Equal(values.Length, constants.Count);
            foreach ((FieldInfo value, Match constant) in values.Zip(constants))
            {
                That(constant.Value.Replace("_", "").EndsWith(value.Name, StringComparison.OrdinalIgnoreCase), value.Name);
                claims.Add($"{constant} == {(int)value.GetRawConstantValue()!}");
            }
        }
        Judge(claims);
    }

    public static void TheJudgeRefusesAFalseClaim() =>
        Throws<InvalidOperationException>(() => Judge(Enumerable.Repeat("kSame<decltype(wend_bot_stop), WendResult(WendLink)>", 1)));

    public static void TheAssemblyIsForNetStandard21() => Equal(
        string.Join(' ', Library.GetReferencedAssemblies().Select(name => $"{name.Name} {name.Version}")), "netstandard 2.1.0.0");

    private static MatchCollection Find(string pattern) => Regex.Matches(Header, pattern);

    private static void ExpectSameNames(IEnumerable<string> names, string pattern) =>
        Equal(string.Join(' ', names.Order()), string.Join(' ', Find(pattern).Select(match => match.Groups[1].Value).Order()));

    private static Type TypeNamed(string nameInC) =>
        Library.GetTypes().Single(type => type.IsValueType && !type.IsByRefLike && type != typeof(Bot) && InC(type) == nameInC);

    private static string InC(Type type) => type.IsPointer
        ? InC(type.GetElementType()!) + "*"
        : NamesInC.GetValueOrDefault(type.Name, "Wend" + Regex.Replace(type.Name, "(Handle|Id)$", ""));

    private static string InC(MethodInfo method) =>
        $"{InC(method.ReturnType)}({string.Join(", ", method.GetParameters().Select(parameter => InC(parameter.ParameterType)))})";

    /// <summary>Where the field really lies. Structs are passed by pointer, so the marshaller's opinion would not do.</summary>
    private static int OffsetOf(FieldInfo field)
    {
        var method = new DynamicMethod("OffsetOf", typeof(int), null, field.DeclaringType!, skipVisibility: true);
        ILGenerator code = method.GetILGenerator();
        LocalBuilder value = code.DeclareLocal(field.DeclaringType!);
        code.Emit(OpCodes.Ldloca, value);
        code.Emit(OpCodes.Ldflda, field);
        code.Emit(OpCodes.Ldloca, value);
        code.Emit(OpCodes.Sub);
        code.Emit(OpCodes.Conv_I4);
        code.Emit(OpCodes.Ret);
        return (int)method.Invoke(null, null)!;
    }

    private static void Judge(IEnumerable<string> claims)
    {
        That(claims.Any());
        var start = new ProcessStartInfo("c++", new[] { "-std=c++17", "-fsyntax-only", "-I", IncludeFolder, "-x", "c++", "-" })
        {
            RedirectStandardInput = true,
            RedirectStandardError = true,
        };
        using Process compiler = Process.Start(start)!;
        Task<string> errors = compiler.StandardError.ReadToEndAsync();
        compiler.StandardInput.WriteLine(Prelude);
        foreach (string claim in claims) compiler.StandardInput.WriteLine($"static_assert({claim}, \"{claim}\");");
        compiler.StandardInput.Close();
        compiler.WaitForExit();
        That(compiler.ExitCode == 0, errors.Result);
    }
}
