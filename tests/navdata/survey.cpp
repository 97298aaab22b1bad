#include "navdata/survey.h"

#include <gtest/gtest.h>

#include <boost/pending/disjoint_sets.hpp>

#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::test {
namespace {

double UpwardDoubleArea(Vec3f a, Vec3f b, Vec3f c) {
    return (double{b.z} - a.z) * (double{c.x} - a.x) - (double{b.x} - a.x) * (double{c.z} - a.z);
}

}  // namespace

NavData BuildOrFail(const NavDataBuilder& builder) {
    const Result<NavData> data = builder.Build();
    EXPECT_TRUE(data) << data.GetError().message;
    if (!data) return {};
    EXPECT_TRUE(data->Validate());
    return *data;
}

double WallLength(const NavData& data) {
    const detail::NavDataStorage& stored = detail::Access::GetStorage(data);
    double units = 0;
    for (std::uint32_t edge = 0; edge < 3 * stored.triangles.size(); ++edge) {
        if (stored.Twin(edge) != detail::kNone) continue;
        units += detail::Norm(stored.From(edge).plan - stored.From(edge / 3 * 3 + (edge + 1) % 3).plan);
    }
    return units / detail::kUnitsPerMetre;
}

std::size_t CountIslands(const NavData& data) {
    const detail::NavDataStorage& stored = detail::Access::GetStorage(data);
    std::size_t count = stored.triangles.size();
    boost::disjoint_sets_with_storage<> islands(count);
    for (std::uint32_t edge = 0; edge < 3 * stored.triangles.size(); ++edge) {
        const std::size_t here = edge / 3;
        const std::size_t there = stored.Twin(edge) / 3;
        if (stored.Twin(edge) == detail::kNone || islands.find_set(here) == islands.find_set(there)) continue;
        islands.union_set(here, there);
        --count;
    }
    return count;
}

double PlanAreaOf(const NavData& data, const std::string& tag) {
    double area = 0;
    for (std::size_t index = 0; index < data.GetTriangleCount(); ++index) {
        const auto [a, b, c] = data.GetTriangle(index);
        if (data.GetTriangleTag(index).GetName() == tag) area += UpwardDoubleArea(a, b, c) / 2;
    }
    return area;
}

std::string TagNameAt(const NavData& data, Vec3f point) {
    for (std::size_t index = 0; index < data.GetTriangleCount(); ++index) {
        const auto [a, b, c] = data.GetTriangle(index);
        const double wa = UpwardDoubleArea(point, b, c);
        const double wb = UpwardDoubleArea(a, point, c);
        const double wc = UpwardDoubleArea(a, b, point);
        if (wa < 0 || wb < 0 || wc < 0) continue;
        const double y = (wa * a.y + wb * b.y + wc * c.y) / (wa + wb + wc);
        if (std::fabs(y - point.y) <= 0.5) return data.GetTriangleTag(index).GetName();
    }
    return {};
}

}  // namespace wend::test
