// Writes a corridor along +X, 4 m wide, with a strip of 2 m for each of some awkward tag names. The first and
// the last strip are plain ground. playground.test.js opens it.

#include <string>
#include <string_view>

#include "wend/navdata/nav_data_builder.h"
#include "wend/navdata/wnav.h"

int main(int count, char** arguments) {
    using namespace std::string_view_literals;
    wend::NavDataBuilder builder;
    float x = 0;
    for (const std::string_view name :
         {"ground"sv, R"(say "hi")"sv, R"(back\slash\)"sv, R"(what??/???=)"sv, "Stra\303\237e \346\262\274"sv,
          "two\nlines\r\t1"sv, "nul"sv, "nul\0007"sv, "stray \377"sv, "stray \376"sv, "*/ // %s"sv,
          "</script><img src=x onerror=alert(1)>"sv, "safe_area"sv, "ground"sv}) {
        builder.AddPolygon({{x, 0, 0}, {x + 2, 0, 0}, {x + 2, 0, 4}, {x, 0, 4}}, name);
        x += 2;
    }
    const wend::Result<wend::NavData> navData = builder.Build();
    return count == 2 && navData && wend::SaveNavData(*navData, arguments[1]) ? 0 : 1;
}
