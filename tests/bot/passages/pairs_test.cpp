// Places in which just two bots can jam.
#include "bot/passages/venue.h"

namespace wend::test {
namespace {

WEND_PLACED_SUITE(PairsInPassages);

TEST_P(PairsInPassages, TwoThatReachACrookedDoorTogetherDoNotWedge) {
    for (const double lead : {-0.4, -0.2, 0.0, 0.2, 0.4}) {
        SCOPED_TRACE(lead);
        SceneBuilder scene(GetParam());
        scene.Floor({-4, -4, -0.6, 4}).Floor({0.6, -4, 5, 4});
        scene.Polygon({{-0.6, -0.8, 0},
                       {-0.2, -0.25, 0},
                       {0.1, -0.15, 0},
                       {0.6, -0.5, 0},
                       {0.6, 0.35, 0},
                       {0, 0.2, 0},
                       {-0.6, 0.5, 0}});
        Venue venue(GetParam(), scene);
        venue.tick = 1.0F / 30;
        venue.Go(venue.At(-1.2 + lead, 3.9), venue.At(4, 3.9));
        venue.Go(venue.At(-2.9, -3.3 + lead), venue.At(2.3, -3.8));
        venue.ExpectAllThrough(10);
    }
}

TEST_P(PairsInPassages, TwoThatWouldMeetBetweenTwoBendsTakeTurns) {
    for (const double start : {17.0, 19.0, 27.0}) {
        SCOPED_TRACE(start);
        SceneBuilder scene(GetParam());
        scene.Floor({-10, -6, 0, 6})
            .Floor({0, 0, 8, 0.4})
            .Floor({8, 0, 8.4, 5.4})
            .Floor({8.4, 5, 16, 5.4})
            .Floor({16, -1, 28, 11});
        Venue venue(GetParam(), scene);
        venue.Go(venue.At(-3, 0), venue.At(23, 5));
        venue.Go(venue.At(start, 5), venue.At(-7, 0));
        venue.ExpectAllThrough(45);
    }
}

}  // namespace
}  // namespace wend::test
