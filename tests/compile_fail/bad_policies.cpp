// Each policy here has one fault. CTest compiles the file once for each, with POLICY defined as its name,
// and expects the words that follow "expect:" in the first error.

#include "wend/logic/traverse_logic.h"

#ifdef USE_QUERY
#include "wend/query/astar_query.h"
#elif defined(USE_RAY)
#include "wend/query/ray_can_go_query.h"
#endif

using wend::NavTag;
using wend::Vec3f;

struct Keys {};

// expect: needs CanTraverseNavTag or CanTraverseNavTriangle
struct WithoutMethods {};

// expect: older names
struct WithOlderTraverseName : wend::SimpleTraverseLogic<> {
    static bool CanTraverse(void*, const NavTag&);
};

// expect: older names
struct WithOlderCostName : wend::TraverseLogicWithCostPerNavTag<> {
    static float GetCostMultiplier(void*, const NavTag&);
};

// expect: must be static
struct WithNonStaticMethod : wend::SimpleTraverseLogic<> {
    bool CanTraverseNavTag(void*, const NavTag&);
};

// expect: for costs derive from TraverseLogicWithCostPerNavTag
struct WithCostOnSimpleBase : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void*, const NavTag&, float*);
};

// expect: const NavTag&, float* costMultiplier
struct WithoutCostOnPerTagBase : wend::TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(void*, const NavTag&);
};

// expect: expected static bool CanTraverseNavTag
struct WithUndeclaredUserData : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(Keys*, const NavTag&);
};

// expect: expected static bool CanTraverseNavTriangle
struct WithCostAsReturnValue : wend::TraverseLogicWithCostPerTriangle<> {
    static float CanTraverseNavTriangle(void*, wend::NavTriangle, float*);
};

// expect: expected static bool CanTraverseNavGraphEdge
struct WithWrongLinkSignature : wend::TraverseLogicWithCostPerTriangle<> {
    static bool CanTraverseNavGraphEdge(void*, wend::NavGraphEdge);
};

// expect: not both
struct WithTagMethodOnTriangleBase : wend::TraverseLogicWithCostPerTriangle<> {
    static bool CanTraverseNavTag(void*, const NavTag&, float*);
};

// expect: the mode must be
struct WithUnknownMode : wend::SimpleTraverseLogic<Keys> {};

// expect: never called without the mode LogicDoUseCanEnterNavTag
struct WithTransitionButNoMode : wend::SimpleTraverseLogic<> {
    static bool CanEnterNavTag(void*, const NavTag&, const NavTag&, const Vec3f&);
};

// expect: expected static bool CanEnterNavTag
struct WithWrongTransitionSignature : wend::SimpleTraverseLogic<wend::LogicDoUseCanEnterNavTag> {
    static bool CanEnterNavTag(void*, const NavTag&, const NavTag&);
};

// expect: expected static float GetHeuristicFromDistanceToDest
struct WithWrongHeuristicSignature : wend::TraverseLogicWithCostPerNavTag<> {
    static float GetHeuristicFromDistanceToDest(float);
};

// expect: expected static float GetSlopeCostMultiplier
struct WithWrongSlopeSignature : wend::SimpleTraverseLogic<> {
    static float GetSlopeCostMultiplier(float);
};

// expect: GetSlopeCostMultipler is never called. did you mean GetSlopeCostMultiplier
struct WithMisspeltSlopeMethod : wend::SimpleTraverseLogic<> {
    static float GetSlopeCostMultipler(void*, float);
};

// expect: CanTraverseTag is never called. did you mean CanTraverseNavTag
struct WithMisspeltTagMethod : wend::SimpleTraverseLogic<> {
    static bool CanTraverseTag(void*, const NavTag&);
};

// expect: CanEnterTag is never called. did you mean CanEnterNavTag
struct WithMisspeltTransition : wend::SimpleTraverseLogic<wend::LogicDoUseCanEnterNavTag> {
    static bool CanEnterTag(void*, const NavTag&, const NavTag&, const Vec3f&);
};

// expect: CanTraverseLink is never called. did you mean CanTraverseNavGraphEdge
struct WithMisspeltSecondMethod : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void*, const NavTag&);
    static bool CanTraverseLink(void*, wend::NavGraphEdge, float*);
};

// expect: defines none of the methods of its base
struct WithUnheardOfMethod : wend::TraverseLogicWithCostPerTriangle<> {
    static bool MayWalkOn(void*, wend::NavTriangle, float*);
};

// expect: LogicDoUseCanEnterNavTag needs a method CanEnterNavTag
struct WithModeButNoTransition : wend::SimpleTraverseLogic<wend::LogicDoUseCanEnterNavTag> {
    static bool CanTraverseNavTag(void*, const NavTag&);
};

// Sound, but the call below gives it no data and cannot report that.
// expect: declares UserData, so pass some
struct RayWithoutUserData : wend::SimpleTraverseLogic<> {
    using UserData = Keys;
    static bool CanTraverseNavTag(Keys*, const NavTag&);
};

// Sound, but the query below gives it an int.
// expect: Keys *
struct QueryWithWrongUserData : wend::SimpleTraverseLogic<> {
    using UserData = Keys;
    static bool CanTraverseNavTag(Keys*, const NavTag&);
};

#ifdef USE_QUERY
void GiveAnInt(wend::AStarQuery<POLICY>& search, int* notKeys) {
    search.SetTraverseLogicUserData(notKeys);
}
#elif defined(USE_RAY)
bool GiveNothing(const wend::Database& database) {
    return wend::RayCanGo<POLICY>(database, {}, {});
}
#elif defined(POLICY)
static_assert(wend::TraverseLogic<POLICY>);
#endif
