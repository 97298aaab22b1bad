using System.Globalization;

namespace Wend.Sample;

/// <summary>Stands in for an engine's mesh arrays. It reads just enough of OBJ for the tutorial's town.</summary>
internal sealed class ObjLevel
{
    public ObjLevel(string path)
    {
        foreach (string[] words in File.ReadLines(path).Select(line => line.Split(' ')))
        {
            if (words[0] == "usemtl") Tags.Add(words[1]);
            if (words[0] == "v") Vertices.Add(new Vec3(Number(words[1]), Number(words[2]), Number(words[3])));
            if (words[0] != "f") continue;
            int[] corners = words[1..].Select(word => Vertices.Count + (int)Number(word)).ToArray();
            for (int last = 2; last < corners.Length; ++last)
            {
                Indices.AddRange(new[] { corners[0], corners[last - 1], corners[last] });
                TriangleTags.Add(Tags.Count - 1);
            }
        }
    }

    public List<Vec3> Vertices { get; } = new();
    public List<int> Indices { get; } = new();
    public List<int> TriangleTags { get; } = new();
    public List<NavTag> Tags { get; } = new();

    private static float Number(string word) => float.Parse(word, CultureInfo.InvariantCulture);
}
