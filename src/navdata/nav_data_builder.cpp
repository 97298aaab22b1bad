#include "wend/navdata/nav_data_builder.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "navdata/make_nav_data.h"
#include "navdata/meshing/connect.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/mesh_limits.h"
#include "navdata/meshing/refine.h"
#include "navdata/meshing/tag_numbering.h"
#include "navdata/meshing/triangulate.h"
#include "wend/core/detail/memory.h"

namespace wend {

struct NavDataBuilder::Input {
    struct Polygon {
        std::size_t cornerCount = 0;
        std::uint32_t tag = 0;
    };
    struct Paint {
        Prism prism;
        std::uint32_t tag = detail::kHoleTag;
    };

    Status AddPolygonsTo(detail::WorkMesh& mesh) const;
    Status ApplyPaintsTo(detail::WorkMesh& mesh) const;
    [[nodiscard]] Result<NavData> AddHeadroomTo(const NavData& ground) const;

    detail::Vector<Vec3f> corners;
    detail::Vector<Polygon> polygons;
    detail::Vector<Paint> paints;
    detail::Vector<LinkDesc> links;
    detail::Vector<std::array<Vec3f, 3>> ceilings;
    detail::TagNumbering tags;
    AgentShape agent{.radius = 0};
    float headroomLimit = 0;
    float weldHeight = 0.05F;
    float maxEdgeLength = 0;
};

Status NavDataBuilder::Input::AddPolygonsTo(detail::WorkMesh& mesh) const {
    mesh.vertices.reserve(corners.size());
    std::span<const Vec3f> rest = corners;
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        const std::span<const Vec3f> ring = rest.first(polygons[index].cornerCount);
        rest = rest.subspan(ring.size());
        const auto fault = [&](ErrorCode code, const std::string& what) {
            return Error{code, "polygon " + std::to_string(index + 1) + " " + what};
        };
        if (ring.size() < 3) return fault(ErrorCode::InvalidArgument, "has fewer than three corners");
        if (ring.size() > detail::kMaxPolygonCorners) {
            return fault(ErrorCode::LimitExceeded,
                         "has more than " + std::to_string(detail::kMaxPolygonCorners) + " corners");
        }
        if (!std::ranges::all_of(ring, [](Vec3f corner) { return IsFinite(corner); })) {
            return fault(ErrorCode::InvalidArgument, "has a corner that is not finite");
        }
        if (!std::ranges::all_of(ring, detail::IsInRange)) {
            return fault(ErrorCode::LimitExceeded, "has a corner more than 500 km from the origin");
        }
        if (!detail::AddPolygon(mesh, ring, polygons[index].tag)) {
            return fault(ErrorCode::InvalidOutline, "crosses itself");
        }
        if (mesh.TriangleCount() > detail::kMaxSectorTriangles) {
            return fault(ErrorCode::LimitExceeded, "is beyond the " +
                                                       std::to_string(detail::kMaxSectorTriangles) +
                                                       " triangles that a sector holds");
        }
    }
    return {};
}

Status NavDataBuilder::Input::ApplyPaintsTo(detail::WorkMesh& mesh) const {
    detail::Vector<detail::LatticePrism> prisms;
    detail::Vector<detail::PrismCut> cuts;
    prisms.reserve(paints.size());
    for (const Paint& paint : paints) {
        Result<detail::LatticePrism> prism = detail::MakeLatticePrism(paint.prism);
        if (!prism) {
            return Error{prism.GetError().code,
                         "prism " + std::to_string(prisms.size() + 1) + ": " + prism.GetError().message};
        }
        prisms.push_back(*std::move(prism));
        cuts.push_back({&prisms.back(), paint.tag});
    }
    detail::CutPrisms(mesh, cuts);
    return {};
}

Result<NavData> NavDataBuilder::Input::AddHeadroomTo(const NavData& ground) const {
    if (headroomLimit == 0 && ceilings.empty()) return ground;
    detail::Headroom headroom{headroomLimit, {}};
    for (const std::array<Vec3f, 3>& ceiling : ceilings) {
        if (!std::ranges::all_of(ceiling, detail::IsInRange)) {
            return Error{ErrorCode::InvalidArgument,
                         "ceiling " + std::to_string(headroom.ceilings.size() + 1) +
                             " has a corner that is not finite or lies beyond 500 km"};
        }
        std::ranges::transform(ceiling, headroom.ceilings.emplace_back().begin(), [](Vec3f corner) {
            return detail::StoredVertex{detail::ToLattice(corner), corner.y};
        });
    }
    return detail::ReplaceHeadroom(ground, std::move(headroom));
}

NavDataBuilder::NavDataBuilder() : input_(detail::MakeOwned<Input>()) {}
NavDataBuilder::~NavDataBuilder() = default;

NavDataBuilder::NavDataBuilder(NavDataBuilder&& other) noexcept
    : input_(std::exchange(other.input_, detail::MakeOwned<Input>())) {}

NavDataBuilder& NavDataBuilder::operator=(NavDataBuilder&& other) noexcept {
    input_ = std::exchange(other.input_, detail::MakeOwned<Input>());
    return *this;
}

void NavDataBuilder::AddPolygon(std::span<const Vec3f> corners, const NavTag& tag) {
    input_->corners.insert(input_->corners.end(), corners.begin(), corners.end());
    input_->polygons.push_back({corners.size(), input_->tags.NumberOf(tag)});
}

void NavDataBuilder::PaintTag(const Prism& prism, const NavTag& tag) {
    input_->paints.push_back({prism, input_->tags.NumberOf(tag)});
}

void NavDataBuilder::CutHole(const Prism& prism) {
    input_->paints.push_back({prism});
}

void NavDataBuilder::AddLink(const LinkDesc& link) {
    input_->links.push_back(link);
}

void NavDataBuilder::AddCeiling(const std::array<Vec3f, 3>& corners) {
    input_->ceilings.push_back(corners);
}

void NavDataBuilder::SetAgentShape(const AgentShape& agent) {
    input_->agent = agent;
}

const AgentShape& NavDataBuilder::GetAgentShape() const {
    return input_->agent;
}

void NavDataBuilder::SetHeadroomLimit(float metres) {
    input_->headroomLimit = metres;
}

float NavDataBuilder::GetHeadroomLimit() const {
    return input_->headroomLimit;
}

void NavDataBuilder::SetWeldHeight(float metres) {
    input_->weldHeight = metres;
}

float NavDataBuilder::GetWeldHeight() const {
    return input_->weldHeight;
}

void NavDataBuilder::SetMaxEdgeLength(float metres) {
    input_->maxEdgeLength = metres;
}

float NavDataBuilder::GetMaxEdgeLength() const {
    return input_->maxEdgeLength;
}

Result<NavData> NavDataBuilder::Build() const {
    const detail::StandardFloats floats;
    const detail::Zone zone("Wend build");
    if (!detail::IsFiniteNumber(input_->weldHeight) || input_->weldHeight < 0) {
        return Error{ErrorCode::InvalidArgument, "the weld height is negative or not finite"};
    }
    detail::WorkMesh mesh;
    if (const Status added = input_->AddPolygonsTo(mesh); !added) return added.GetError();
    detail::Connect(mesh, input_->weldHeight);
    if (const Status painted = input_->ApplyPaintsTo(mesh); !painted) return painted.GetError();
    if (input_->maxEdgeLength != 0) {
        if (const Status refined = detail::Refine(mesh, input_->maxEdgeLength); !refined)
            return refined.GetError();
    }
    const Result<NavData> ground =
        detail::MakeNavData(std::move(mesh), input_->tags.Tags(), input_->links, input_->agent);
    return ground ? input_->AddHeadroomTo(*ground) : ground;
}

}  // namespace wend
