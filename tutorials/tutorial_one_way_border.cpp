// A one-way border: a swimmer can climb out of a pool anywhere, but gets in only by the ramp.
//
// Whether ground is allowed cannot say this. CanEnterNavTag judges the step from one tag to the next.

#include "tutorial.h"
#include "wend/wend.h"

namespace {

// [policy]
// The mode turns transition checks on. Policies without it pay nothing for them.
struct Swimmer : wend::SimpleTraverseLogic<wend::LogicDoUseCanEnterNavTag> {
    static bool CanEnterNavTag(void* /*userData*/, const wend::NavTag& from, const wend::NavTag& to,
                               const wend::Vec3f& /*at*/) {
        return !to.Is("water") || from.Is("ramp");
    }
};
// [/policy]

wend::NavData MakePool() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {30, 0, 0}, {30, 0, 10}, {0, 0, 10}});
    builder.PaintTag(wend::Prism::FromBox({{10, -1, 0}, {20, 1, 10}}), "water");
    builder.PaintTag(wend::Prism::FromBox({{9, -1, 8}, {10, 1, 10}}), "ramp");
    return tutorial::Check(builder.Build());
}

}  // namespace

int main() {
    const wend::Database database(MakePool());
    const wend::Vec3f towel{5, 0, 2};
    const wend::Vec3f pool{15, 0, 2};

    const wend::FoundPath in = wend::FindPath<Swimmer>(database, towel, pool);
    const wend::FoundPath out = wend::FindPath<Swimmer>(database, pool, towel);
    tutorial::Show("In, by the corner of the ramp", in->Length(), 2 * std::hypot(5, 6));
    tutorial::Show("Out, straight over the edge", out->Length(), 10);

    tutorial::Check(!wend::RayCanGo<Swimmer>(database, towel, pool), "a ray cannot go in over the edge");
    tutorial::Check(wend::RayCanGo<Swimmer>(database, pool, towel), "a ray can come out over it");

    // [picture]
    wend::SvgPicture picture;
    wend::DrawDatabase<Swimmer>(picture, database);
    wend::DrawPath(picture, *in, "in");
    wend::DrawPath(picture, *out, "out");
    const wend::Status saved = picture.Save("one_way_border.svg");
    // [/picture]
    tutorial::Check(saved);
    std::puts("Wrote one_way_border.svg");
}
