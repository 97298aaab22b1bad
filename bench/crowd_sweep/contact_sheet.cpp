#include "bench/crowd_sweep/contact_sheet.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

namespace wend::test::passages {
namespace {

constexpr float kSheetWidth = 1600;
constexpr float kPictureSide = 800;
constexpr float kHeadingHeight = 50;

struct Look {
    const char* name;
    const char* colour;
};
constexpr std::array<Look, 8> kLooks{{{"moving", "#4c9be8"},
                                      {"queuing", "#f2c230"},
                                      {"waiting", "#f08c2e"},
                                      {"on a link", "#b07ce8"},
                                      {"arrived", "#62c370"},
                                      {"short", "#1fb5ad"},
                                      {"idle", "#aaaaaa"},
                                      {"stuck or lost", "#ee4b4b"}}};

const Look& LookOf(const Bot& bot) {
    const PathProgress progress = bot.GetProgress();
    switch (bot.GetState()) {
        case BotState::Moving: return kLooks[progress.isQueuing ? 1 : 0];
        case BotState::Waiting: return kLooks[progress.isQueuing ? 1 : 2];
        case BotState::TraversingLink: return kLooks[3];
        case BotState::Arrived: return kLooks[progress.shortBy > 0 ? 5 : 4];
        case BotState::Idle: return kLooks[6];
        default: return kLooks[7];
    }
}

/// Draws the part of the world that lies in a box onto a square.
class Picture {
public:
    explicit Picture(const Box3f& view)
        : view_(view), scale_(kPictureSide / std::max(view.max.x - view.min.x, view.max.z - view.min.z)) {
        svg_.precision(5);
    }

    void DrawGround(const NavData& navData) {
        std::vector<std::array<Vec3f, 3>> triangles;
        for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index) {
            Box3f bounds;
            for (const Vec3f corner : navData.GetTriangle(index)) bounds.Include(corner);
            if (bounds.Overlaps(view_)) triangles.push_back(navData.GetTriangle(index));
        }
        for (const auto& corners : triangles) {
            svg_ << "<polygon fill='#5a6470' fill-opacity='0.22' points='";
            for (const Vec3f corner : corners) svg_ << OnPage(corner).x << ',' << OnPage(corner).z << ' ';
            svg_ << "'/>\n";
        }
        for (const LinkDesc& link : navData.GetLinks())
            DrawLine(link.from, link.to, "stroke='#7030c0' stroke-width='4'");
    }

    void DrawBot(const Bot& bot, const Walker& walker, std::size_t index) {
        const Vec3f at = bot.GetPosition();
        if (!view_.Contains(at)) return;
        if (walker.goal) DrawLine(at, *walker.goal, "stroke='black' stroke-opacity='0.12'");
        const Vec2f centre = OnPage(at);
        const float radius = walker.settings.radius * scale_;
        svg_ << "<circle cx='" << centre.x << "' cy='" << centre.z << "' r='" << radius << "' fill='"
             << LookOf(bot).colour << "' fill-opacity='0.8' stroke='black' stroke-width='0.5'/>\n";
        const Vec3f nose = bot.GetOutput().facing * walker.settings.radius;
        DrawLine(at + nose * 0.6F, at + nose * 1.3F, "stroke='black' stroke-width='1.5'");
        svg_ << "<text text-anchor='middle' x='" << centre.x << "' y='" << centre.z + 0.35F * radius
             << "' font-size='" << radius << "'>" << index << "</text>\n";
    }

    std::string Finish(double seconds) {
        svg_ << "<rect width='" << kPictureSide << "' height='" << kPictureSide
             << "' fill='none' stroke='gray'/><text x='8' y='28' font-size='24'>" << seconds << " s</text>\n";
        return svg_.str();
    }

private:
    [[nodiscard]] Vec2f OnPage(Vec3f at) const { return (at - view_.min).Plan() * scale_; }
    void DrawLine(Vec3f from, Vec3f to, const char* style) {
        svg_ << "<line x1='" << OnPage(from).x << "' y1='" << OnPage(from).z << "' x2='" << OnPage(to).x
             << "' y2='" << OnPage(to).z << "' " << style << "/>\n";
    }

    Box3f view_;
    float scale_;
    std::ostringstream svg_;
};

}  // namespace

void ContactSheet::AddPicture(const CrowdRun& run) {
    const CrowdLayout& layout = run.GetLayout();
    Box3f view = layout.navData.GetBounds();
    Vec3f margin{1, 1, 1};
    if (closeup_) {
        if (closeup_->bot >= layout.walkers.size()) throw std::invalid_argument("there is no such bot");
        view.min = view.max = run.GetPositions()[closeup_->bot];
        margin = {closeup_->metres / 2, 2 * kStoreyHeight, closeup_->metres / 2};
    }
    Picture picture({view.min - margin, view.max + margin});
    picture.DrawGround(layout.navData);
    for (std::size_t index = 0; index < layout.walkers.size(); ++index)
        picture.DrawBot(run.GetBots()[index], layout.walkers[index], index);
    pictures_.push_back(picture.Finish(run.GetSeconds()));
}

void ContactSheet::Save(const std::string& path, const std::string& title) const {
    const auto count = static_cast<float>(pictures_.size());
    const float columns = std::ceil(std::sqrt(count));
    const float side = kSheetWidth / columns;
    const float height = kHeadingHeight + side * std::ceil(count / columns);
    std::ofstream file(path);
    file << "<svg xmlns='http://www.w3.org/2000/svg' font-family='sans-serif' width='" << kSheetWidth
         << "' height='" << height << "'>\n<rect width='100%' height='100%' fill='white'/>\n"
         << "<text x='8' y='18' font-size='16'>" << title << "</text>\n";
    for (std::size_t index = 0; index < kLooks.size(); ++index) {
        file << "<text y='40' font-size='16' font-weight='bold' x='" << 8 + 110 * index << "' fill='"
             << kLooks[index].colour << "'>" << kLooks[index].name << "</text>\n";
    }
    for (std::size_t index = 0; index < pictures_.size(); ++index) {
        const float row = std::floor(static_cast<float>(index) / columns);
        file << "<svg x='" << side * (static_cast<float>(index) - row * columns) << "' y='"
             << kHeadingHeight + side * row << "' width='" << side << "' height='" << side
             << "' viewBox='0 0 " << kPictureSide << ' ' << kPictureSide << "'>\n"
             << pictures_[index] << "</svg>\n";
    }
    if (!(file << "</svg>\n" << std::flush)) throw std::runtime_error("cannot write " + path);
}

}  // namespace wend::test::passages
