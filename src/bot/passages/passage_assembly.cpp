#include "bot/passages/passage_assembly.h"
#include "wend/core/detail/memory.h"

#include <algorithm>

#include "bot/follow/grid_ground.h"
namespace wend::detail {
namespace {

class Assembler {
public:
    Assembler(BotRecord& bot, std::span<const SurveyedLeg> legs, float passing)
        : bot_(bot),
          posts_(bot.detail->narrows.posts),
          passages_(bot.detail->narrows.passages),
          legs_(legs),
          passing_(passing),
          radius_(bot.settings.radius) {}

    void Run(std::span<const Post> found) {
        posts_.clear();
        passages_.clear();
        for (std::size_t index = 0; index < found.size(); ++index) {
            const bool isInPassage = DoesPassageGoOn(found.subspan(index));
            FillTo(found[index].left + PostSpacing(radius_), isInPassage);
            Add(found[index], isInPassage);
        }
        FillTo(0, false);
    }

private:
    [[nodiscard]] bool IsTight(const Post& post) const {
        return post.kind == Post::Kind::Link || post.Room() < passing_;
    }
    [[nodiscard]] std::uint32_t Count() const { return static_cast<std::uint32_t>(posts_.size()); }
    /// Whether the next tight place follows too soon after the last passage to wait between them.
    [[nodiscard]] bool DoesPassageGoOn(std::span<const Post> rest) const;
    void Add(Post post, bool isInPassage);
    /// Fills the open ground before a place, as far as the last passage needs it.
    void FillTo(float left, bool isInPassage);
    /// Adds the lane out of the last passage, if that opens into a room. All who come out share it.
    bool AddExit();
    /// Adds posts on open ground between two places of the route.
    void AddApron(float from, float to);

    BotRecord& bot_;
    Vector<Post>& posts_;
    Vector<Passage>& passages_;
    std::span<const SurveyedLeg> legs_;
    float passing_;
    float radius_;
    std::size_t apronLeg_ = 0;
    float reached_ = HUGE_VALF;  ///< Where the last post ends.
    float entry_ = 0;            ///< Where its run of posts began.
    float openFrom_ = 0;         ///< Where the next post on open ground would stand.
};

bool Assembler::DoesPassageGoOn(std::span<const Post> rest) const {
    if (passages_.empty()) return false;
    const float bayEnd = passages_.back().exit - kCrowd.bayRadii * radius_ - kCrowd.progressMetres;
    const auto tight =
        std::ranges::find_if(rest, [&](const Post& post) { return IsTight(post) || post.left < bayEnd; });
    return tight != rest.end() && tight->left >= bayEnd;
}

void Assembler::Add(Post post, bool isInPassage) {
    if (reached_ - post.left > kCrowd.standOffRadii * radius_) entry_ = post.left;
    post.entry = entry_;
    const std::uint32_t first = Count();
    reached_ = post.left;
    openFrom_ = reached_ - PostSpacing(radius_);
    if (post.kind == Post::Kind::Link) {
        const std::span<const PathPoint> points = bot_.Points();
        const Vec3f start = points[post.edge].position;
        openFrom_ = reached_ -= Distance(start, points[post.edge + 1].position);
        // Whoever stands at its start is in the way too.
        const Vec2f way = (start - points[std::max(post.edge, 1U) - 1].position).Plan();
        if (radius_ > 0)
            posts_.push_back({start, UnitOr({way.x, 0, way.z}, {1, 0, 0}), HUGE_VALF, post.left, entry_,
                              post.edge, Post::Kind::Apron, false, post.isAbreast});
    }
    posts_.push_back(post);
    if (!IsTight(post)) return;
    if (!isInPassage) passages_.push_back({.firstPost = first, .narrowest = Count() - 1, .entry = post.left});
    Passage& passage = passages_.back();
    passage.exit = reached_;
    passage.endPost = Count();
    passage.holdsGoal = reached_ < 2 * radius_;
    if (post.width < posts_[passage.narrowest].width) passage.narrowest = Count() - 1;
}

void Assembler::FillTo(float left, bool isInPassage) {
    if (passages_.empty()) return;
    if (isInPassage) {
        AddApron(openFrom_, left);
        return;
    }
    const float apronEnd = passages_.back().exit - kCrowd.apronRadii * radius_;
    const bool opensOut =
        reached_ >= passages_.back().exit - 2 * radius_ && left < apronEnd + PostSpacing(radius_);
    if (!opensOut || !AddExit()) AddApron(openFrom_, std::max(left, apronEnd));
    if (reached_ >= apronEnd) passages_.back().endPost = Count();
}

bool Assembler::AddExit() {
    RouteNarrows& narrows = bot_.detail->narrows;
    const Passage& passage = narrows.passages.back();
    const float radius = bot_.settings.radius;
    if (passage.holdsGoal || !bot_.HasWalls() || radius == 0) return false;
    // Of the last few sections, the narrowest is the most nearly square to the walls.
    Post mouth = narrows.posts[passage.endPost - 1];
    for (const Post& post : std::span(narrows.posts).subspan(passage.firstPost)) {
        if (post.left < passage.exit + 2 * radius && post.width < mouth.width - kCrowd.restingPairs * radius)
            mouth = post;
    }
    if (mouth.kind == Post::Kind::Link) {
        mouth.centre = bot_.Points()[mouth.edge + 1].position;
        mouth.way = UnitOr({mouth.way.x, 0, mouth.way.z}, {});
    }
    const Location ground =
        bot_.UsesMesh() ? Hook(Live(*bot_.rules.mesh), mouth.centre, {radius, radius, 0}) : Location{};
    if ((bot_.UsesMesh() && !ground) || mouth.way == Vec3f{}) return false;
    const Vec2d from = ground ? Vec2d::Of(ground.plan) : Vec2d::Of(mouth.centre);
    const Vec2d to = from + Vec2d::Of(mouth.way) * (kCrowd.exitRadii * radius);
    if (!IsInRange(to.At(0))) return false;
    const MoveEnd end = MoveOnGround(
        bot_, {ground ? bot_.rules.FaceOf(ground.triangle) : kNone, from, to, kForbidden, false});
    // It stops short of the far wall, or it would cut the room in two.
    const float length = static_cast<float>(Length(end.position - from)) - (end.hasHit ? 2 * radius : 0);
    if (length < kCrowd.apronRadii * radius) return false;
    const Post& last = narrows.posts.back();
    narrows.posts.push_back({mouth.centre, mouth.way, length,
                             std::min(passage.exit - (kCrowd.standOffRadii - 1) * radius, last.left),
                             passage.exit, last.edge + (last.kind == Post::Kind::Link ? 1 : 0),
                             Post::Kind::Exit});
    return true;
}

void Assembler::AddApron(float from, float to) {
    const float spacing = PostSpacing(bot_.settings.radius);
    constexpr int kMostPosts = 64;
    for (int index = 0;
         bot_.settings.radius > 0 && index < kMostPosts && from - static_cast<float>(index) * spacing >= to;
         ++index) {
        const float left = from - static_cast<float>(index) * spacing;
        while (apronLeg_ < legs_.size() &&
               (legs_[apronLeg_].from.link || legs_[apronLeg_].leftAtEnd > left + kMetresPerUnit))
            ++apronLeg_;
        if (apronLeg_ == legs_.size()) return;
        const SurveyedLeg& leg = legs_[apronLeg_];
        if (leg.Span() == 0) continue;
        const Vec2f way = (leg.to - leg.from.position).Plan() * (1 / leg.Span());
        bot_.detail->narrows.posts.push_back(
            {.centre = Lerp(leg.to, leg.from.position, std::min(1.0F, (left - leg.leftAtEnd) / leg.Span())),
             .way = {way.x, 0, way.z},
             .width = HUGE_VALF,
             .left = left,
             .entry = left,
             .edge = leg.edge,
             .kind = Post::Kind::Apron});
    }
}

}  // namespace

void AssemblePassages(BotRecord& bot, std::span<const SurveyedLeg> legs, std::span<const Post> found,
                      float passing) {
    Assembler(bot, legs, passing).Run(found);
}

}  // namespace wend::detail
