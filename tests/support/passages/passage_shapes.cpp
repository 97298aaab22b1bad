#include "support/passages/passage_shapes.h"

#include <algorithm>
#include <numbers>

namespace wend::test::passages {
namespace {

constexpr float kHalfTurn = std::numbers::pi_v<float>;
constexpr float kQuarterTurn = kHalfTurn / 2;

/// Each shape starts at the origin along +X, with its first room behind it.
class Shapes {
public:
    Shapes(const Measures& measures, FloorPlan& plan, detail::Random& random)
        : size_(measures), plan_(plan), random_(random), pen_{.width = measures.width} {}

    std::vector<Area> Lay(Kind kind) {
        switch (kind) {
            case Kind::Door: return Straight(random_.Between(0.05F, size_.body + 1));
            case Kind::ThinDoor: return ThinDoor();
            case Kind::Corridor: return Straight(random_.Between(4, 25));
            case Kind::Bend: return Bend();
            case Kind::Zigzag: return Zigzag();
            case Kind::Tee: return Junction({-kQuarterTurn, kQuarterTurn, kHalfTurn});
            case Kind::Cross: return Junction({-kQuarterTurn, 0, kQuarterTurn, kHalfTurn});
            case Kind::Stairs: return Stairs();
            case Kind::DeadEnd: return DeadEnd();
            case Kind::TwoDoors: return TwoDoors();
            case Kind::Bays: return Bays();
            case Kind::Ladder: return Ladder();
            case Kind::Idlers:
            case Kind::Inside: break;
        }
        constexpr std::array kLong{Kind::Corridor, Kind::Bend, Kind::Zigzag, Kind::Tee};
        return Lay(kLong[random_.Below(kLong.size())]);
    }

private:
    float AnySign() { return random_.Below(2) == 0 ? 1.0F : -1.0F; }
    void Leg(float most) { plan_.Run(pen_, size_.body + random_.Between(0.2F, most)); }

    /// A room that reaches `reach` beyond the opening on the side of `sign`.
    Area RoomReaching(const Pen& pen, float sign, float reach) {
        const float near = sign * (pen.width / 2 + reach);
        const float far = near - sign * (size_.room + pen.width);
        return plan_.Room(pen, size_.room, std::min(near, far), std::max(near, far));
    }
    Area Room(const Pen& pen) { return RoomReaching(pen, 1, size_.room * random_.Between(0.1F, 0.9F)); }
    Area RoomBehind() { return Room(pen_.Turned(kHalfTurn)); }

    std::vector<Area> Straight(float length) {
        const Area first = RoomBehind();
        plan_.Run(pen_, length);
        return {first, Room(pen_)};
    }

    std::vector<Area> ThinDoor() {
        const float mouth = size_.width + size_.body * random_.Between(0.5F, 2);
        pen_.width = mouth;
        const Area first = RoomBehind();
        plan_.Taper(pen_, size_.body / 2, size_.width);
        plan_.Taper(pen_, size_.body / 2, mouth);
        return {first, Room(pen_)};
    }

    std::vector<Area> Bend() {
        const float sign = AnySign();
        const float angle = random_.Between(0.2F, kHalfTurn);
        const float firstLeg = size_.body + random_.Between(0.2F, 6);
        // On the inner side of the bend the rooms stop short of each other.
        const float reach = angle > kQuarterTurn ? 0 : std::min(firstLeg - size_.body, size_.room / 2);
        const Area first = RoomReaching(pen_.Turned(kHalfTurn), -sign, reach);
        plan_.Run(pen_, firstLeg);
        plan_.Turn(pen_, sign * angle);
        Leg(6);
        return {first, RoomReaching(pen_, sign, reach)};
    }

    /// No leg leads back, so none meets another.
    std::vector<Area> Zigzag() {
        const Area first = RoomBehind();
        Leg(4);
        float sign = AnySign();
        for (std::uint32_t legs = 1 + random_.Below(3); legs > 0; --legs, sign = -sign) {
            const float heading = sign * std::min(random_.Between(0.3F, 2), kQuarterTurn);
            plan_.Turn(pen_, heading - pen_.heading);
            Leg(4);
        }
        plan_.Turn(pen_, -pen_.heading);
        Leg(4);
        return {first, Room(pen_)};
    }

    std::vector<Area> Junction(std::initializer_list<float> headings) {
        const float half = size_.width / 2;
        plan_.Room(pen_.Moved(-half, 0), size_.width, -half, half);
        std::vector<Area> rooms;
        for (const float heading : headings) {
            Pen arm = pen_.Turned(heading).Moved(half, 0);
            const float length = size_.body + random_.Between(1, 6);
            plan_.Run(arm, length);
            // The rooms lie like the sails of a windmill, each in its own quarter.
            rooms.push_back(RoomReaching(arm, 1, std::min(length - size_.body, 1.0F)));
        }
        return rooms;
    }

    std::vector<Area> Stairs() {
        constexpr float kRise = 1.7F;
        const Area first = RoomBehind();
        const float turn = AnySign() * kHalfTurn;
        const float flight = random_.Between(2.5F, 5);
        const float landing = random_.Between(0.1F, 1);
        const std::uint32_t flights = 2 + random_.Below(3);
        plan_.Run(pen_, 2 * size_.body + size_.width + landing);
        for (std::uint32_t done = 1; done <= flights; ++done) {
            plan_.Run(pen_, flight, kRise);
            plan_.Run(pen_, landing);
            if (done == flights) break;
            plan_.Turn(pen_, turn);
            plan_.Run(pen_, landing);
        }
        return {first, Room(pen_)};
    }

    std::vector<Area> DeadEnd() {
        const Area first = RoomBehind();
        if (random_.Below(2) == 0) {
            plan_.Run(pen_, size_.body * random_.Between(3, 10));
            return {first, plan_.GetRuns().back()};
        }
        Leg(6);
        const float half = std::max(size_.width / 2, size_.body * random_.Between(0.7F, 2));
        return {first, plan_.Room(pen_, 2 * half + size_.body, -half, half)};
    }

    std::vector<Area> TwoDoors() {
        const float apart = size_.width + size_.body + random_.Between(0.5F, 6);
        const float length = size_.body + random_.Between(0, 2);
        const float half = (size_.room + apart + size_.width) / 2;
        const float middle = random_.Between(-0.3F, 0.3F) * size_.room;
        for (const float aside : {middle - apart / 2, middle + apart / 2}) {
            Pen door = pen_.Moved(0, aside);
            plan_.Run(door, length);
        }
        return {plan_.Room(pen_.Turned(kHalfTurn), size_.room, -half, half),
                plan_.Room(pen_.Moved(length, 0), size_.room, -half, half)};
    }

    std::vector<Area> Bays() {
        const Area first = RoomBehind();
        Leg(5);
        for (std::uint32_t bays = 1 + random_.Below(3); bays > 0; --bays) {
            const float depth = size_.body * random_.Between(1, 4);
            const float extra = size_.body * random_.Between(0.5F, 3);
            const float low = -size_.width / 2 - extra * 0.5F * static_cast<float>(random_.Below(3));
            plan_.Room(pen_, depth, low, low + size_.width + extra);
            pen_ = pen_.Moved(depth, 0);
            Leg(5);
        }
        return {first, Room(pen_)};
    }

    std::vector<Area> Ladder() {
        const Area first = RoomBehind();
        const Pen top = pen_.Moved(size_.body, 0, random_.Between(2.5F, 5));
        plan_.Ladder(pen_.Offset(-0.2F, 0), top.Offset(0.2F, 0), random_.Below(3));
        return {first, Room(top)};
    }

    Measures size_;
    FloorPlan& plan_;
    detail::Random& random_;
    Pen pen_;
};

}  // namespace

std::vector<Area> LayPassages(Kind kind, const Measures& measures, FloorPlan& plan, detail::Random& random) {
    return Shapes(measures, plan, random).Lay(kind);
}

}  // namespace wend::test::passages
