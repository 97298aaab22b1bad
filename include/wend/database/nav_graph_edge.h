#pragma once

#include "wend/core/vec.h"
#include "wend/database/ids.h"
#include "wend/navdata/link.h"

namespace wend {

/// A link in the direction in which it would be taken, as a policy sees it. Good for that call only.
class NavGraphEdge {
public:
    /// Describes a link. `tag` must outlive the view.
    NavGraphEdge(LinkId id, const NavTag& tag, Vec3f start, Vec3f end, LinkTraversalKind traversal)
        : id_(id), tag_(&tag), start_(start), end_(end), traversal_(traversal) {}

    /// Which link it is.
    [[nodiscard]] LinkId GetId() const { return id_; }
    /// Its tag.
    [[nodiscard]] const NavTag& GetNavTag() const { return *tag_; }
    /// Where it is entered.
    [[nodiscard]] Vec3f GetStart() const { return start_; }
    /// Where it is left.
    [[nodiscard]] Vec3f GetEnd() const { return end_; }
    /// How bots move along it.
    [[nodiscard]] LinkTraversalKind GetTraversal() const { return traversal_; }

private:
    LinkId id_;
    const NavTag* tag_;
    Vec3f start_;
    Vec3f end_;
    LinkTraversalKind traversal_;
};

}  // namespace wend
