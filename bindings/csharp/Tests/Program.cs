// Runs every public method of the classes whose names end in "Tests", each on a new object. There is no test
// framework, so that they run where there is no NuGet feed.
//
// usage: Tests INCLUDE_DIR    the folder with wend/wend_c.h; a C++ compiler named c++ must be on the path

using System.Reflection;
using Wend.Tests;

HeaderTests.IncludeFolder = args[0];
int count = 0;
int failures = 0;
foreach (Type suite in typeof(Yard).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal)))
{
    foreach (MethodInfo test in suite.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly))
    {
        ++count;
        try
        {
            using var fixture = test.IsStatic ? null : (IDisposable?)Activator.CreateInstance(suite);
            test.Invoke(fixture, null);
        }
        catch (TargetInvocationException exception)
        {
            ++failures;
            Console.WriteLine($"FAILED {suite.Name}.{test.Name}: {exception.InnerException}");
        }
    }
}
Console.WriteLine($"C#: {count} tests, {failures} failed");
return failures == 0 && count > 0 ? 0 : 1;
