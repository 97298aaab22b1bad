#include "cli/query_command.h"

#include <algorithm>
#include <cmath>

#include "cli/console.h"
#include "cli/floors.h"
#include "cli/nav_files.h"
#include "core/system/paths.h"
#include "debug/svg/clipping.h"
#include "io/text/input_error.h"
#include "wend/core/jobs.h"
#include "wend/debug/svg_picture.h"

namespace wend::cli {
namespace {

/// One end as it was given. Without a height, it takes that of its floor or else `otherwise`.
Vec3f PlaceEnd(const Database& database, Vec3f given, bool hasHeight, float otherwise,
               const std::string& place) {
    if (!detail::IsInRange(given))
        detail::Refuse(place, "a point is beyond the limit of 500 km from the origin");
    if (!hasHeight) given.y = FindOnlyFloor(database, given.Plan(), place).value_or(otherwise);
    return given;
}

Vec3f ParseEnd(const Database& database, const std::string& flag, const std::string& text, float otherwise) {
    const std::vector<float> n = ParseCoordinates(flag, text, "X,Y,Z or X,Z", 2, 3);
    return PlaceEnd(database, {n.front(), n[1], n.back()}, n.size() == 3, otherwise, flag);
}

/// Any two opposite corners will do. Without heights, the box holds every storey.
Box3f ParseCropBox(const std::string& text) {
    const std::string form = "X,Z,X,Z or X,Y,Z,X,Y,Z";
    const std::vector<float> n = ParseCoordinates("--crop", text, form, 4, 6);
    if (n.size() == 5) detail::Refuse("--crop", "expected " + form + ", but found five numbers");
    const bool hasHeights = n.size() == 6;
    Box3f box;
    box.Include(hasHeights ? Vec3f{n[0], n[1], n[2]} : Vec3f{n[0], -HUGE_VALF, n[1]});
    box.Include(hasHeights ? Vec3f{n[3], n[4], n[5]} : Vec3f{n[2], HUGE_VALF, n[3]});
    return box;
}

void RequireGroundIn(const Box3f& box, const Database& database) {
    Box3f all;
    bool isFound = false;
    database.ForEachTriangle([&](NavTriangle triangle) {
        const std::array<Vec3f, 3> corners = triangle.GetCorners();
        for (const Vec3f corner : corners) all.Include(corner);
        isFound = isFound || !detail::ClipTriangle(corners, box).empty();
    });
    if (isFound) return;
    detail::Refuse("--crop", "no ground lies in the box" +
                                 (all.IsEmpty() ? ""
                                                : "; the navmesh reaches from " + Rounded(all.min) + " to " +
                                                      Rounded(all.max)));
}

}  // namespace

void QueryCommand::Declare(Options& options) {
    options.Required("NAV", "The navmesh, a folder of sectors or a scene file", nav_);
    options.Text("--from", "X,Y,Z", "The start; X,Z is enough where only one floor lies", from_);
    options.Text("--to", "X,Y,Z", "The goal, in the same way", to_);
    options.Text("--queries", "FILE", "Many starts and goals, as CSV or .scen", queries_);
    options.Encoding("--queries", encoding_);
    rules_.Declare(options);
    options.Number("--radius", "M", "The body's radius (default: the one that the mesh was made for)",
                   radius_);
    options.Number("--height", "M", "The body's height, in the same way", height_);
    options.Threads("How many threads answer --queries (default 1)", threads_);
    options.Flag("--json", "Print one JSON object a line", json_);
    options.Text("--svg", "FILE", "Draw the navmesh and the answers", svg_);
    options.Text("--crop", "X,Z,X,Z", "Draw only what is between two corners; X,Y,Z,X,Y,Z chooses a storey",
                 crop_);
}

int QueryCommand::Run() {
    if (queries_ ? from_ || to_ : !from_ || !to_)
        detail::Refuse({}, "give either --from and --to, or --queries");
    if (encoding_ && !queries_) detail::Refuse("--encoding", "it is that of --queries, which is not given");
    if (crop_ && !svg_) detail::Refuse("--crop", "it crops the picture of --svg, which is not given");
    if (svg_) CheckOutput(*svg_, nav_);
    SvgPicture picture;
    if (crop_) detail::Require(picture.SetCropBox(ParseCropBox(*crop_)), "--crop");
    detail::SceneWorld world(detail::LoadSceneOrNavMesh(nav_), {.useLandmarks = false});
    const std::shared_ptr<Database>& database = world.GetDatabase();
    const std::unique_ptr<Policy> policy = rules_.MakePolicy(world);
    const std::vector<QueryRecord> records = ReadEnds(*database);
    for (const std::string& warning : world.ListWarnings()) Warn(warning);
    const bool isOfRadius = !height_ || !Body{GetBody().radius, 0}.IsValid();
    const std::shared_ptr<const Database> ground =
        detail::Require(database->ForBody(GetBody()), isOfRadius ? "--radius" : "--height");
    if (const std::optional<Box3f>& box = picture.GetCropBox()) RequireGroundIn(*box, *ground);
    Prepare(*database, *policy);

    if (svg_) policy->Draw(picture, *ground);
    const bool allYes = AnswerAll(records, *database, *policy, picture);
    if (svg_) {
        picture.SetTitle(detail::FileNameOf(nav_));
        detail::Require(picture.Save(*svg_));
    }
    return allYes || IsBatch() ? kExitDone : kExitAnsweredNo;
}

std::vector<QueryRecord> QueryCommand::ReadEnds(const Database& database) const {
    if (!queries_) {
        const Vec3f from = ParseEnd(database, "--from", *from_, 0);
        return {{from, ParseEnd(database, "--to", *to_, from.y)}};
    }
    std::vector<QueryRecord> records = detail::Require(ReadQueries(*queries_, encoding_.value_or("")));
    if (records.empty()) Warn(*queries_ + ": the file holds no queries");
    std::size_t number = 0;
    for (QueryRecord& record : records) {
        const std::string place = *queries_ + ": query " + std::to_string(++number);
        record.from = PlaceEnd(database, record.from, record.hasHeights, 0, place);
        record.to = PlaceEnd(database, record.to, record.hasHeights, record.from.y, place);
    }
    return records;
}

bool QueryCommand::AnswerAll(const std::vector<QueryRecord>& records, const Database& database,
                             const Policy& policy, IDrawSink& picture) const {
    const std::unique_ptr<IJobRunner> pool = MakeThreadPool(IsBatch() ? threads_ : 1);
    std::vector<Answerer> answerers(pool->GetWorkerCount());
    std::ranges::generate(answerers, [&] { return MakeAnswerer(database, policy); });

    // Blocks keep the order of the file without holding every answer at once.
    constexpr std::size_t kBlock = 1024;
    ProgressBar bar("asking");
    bool allYes = true;
    for (std::size_t first = 0; first < records.size(); first += kBlock) {
        if (records.size() > kBlock)
            bar.Show(static_cast<double>(first) / static_cast<double>(records.size()));
        std::vector<Answer> answers(std::min(kBlock, records.size() - first));
        pool->Run(answers.size(), [&](std::size_t index, unsigned worker) {
            answers[index] = answerers[worker](records[first + index]);
        });
        bar.Hide();
        for (const Answer& answer : answers) {
            Print(answer.text);
            if (answer.draw) answer.draw(picture);
            allYes = allYes && answer.yes;
        }
    }
    return allYes;
}

}  // namespace wend::cli
