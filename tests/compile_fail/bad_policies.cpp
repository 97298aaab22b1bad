// Each policy here has one fault. CTest compiles the file once for each, with POLICY defined as its name,
// and expects the words that follow "expect:" in the first error.

#include "wend/logic/traverse_logic.h"

#ifdef USE_QUERY
#include "wend/query/astar_query.h"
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
#elif defined(POLICY)
static_assert(wend::TraverseLogic<POLICY>);
#endif
