#include "logic/policy_record.h"

#include <algorithm>

namespace wend::detail {

void PolicyRecord::Begin(const Rules& rules) {
    logic_ = rules.logic;
    userData_ = rules.userData;
    closedVolumes_.assign(rules.closedVolumes.begin(), rules.closedVolumes.end());
    closedLinks_.assign(rules.closedLinks.begin(), rules.closedLinks.end());
    questions_.clear();
}

void PolicyRecord::NoteFace(const Rules& rules, std::uint32_t face, bool isAllowed) {
    const Face& shape = rules.Layer().faces[face];
    Note({Kind::Face, isAllowed, &rules.mesh->TagOf(shape), nullptr,
          closedVolumes_.empty() ? 0 : shape.surface, face});
}

void PolicyRecord::NoteCrossing(const Rules& rules, std::uint32_t face, std::uint32_t edge, bool isAllowed) {
    const FaceLayer& layer = rules.Layer();
    Note({Kind::Crossing, isAllowed, &rules.mesh->TagOf(layer.faces[face]),
          &rules.mesh->TagOf(layer.faces[layer.edges[edge].neighbour]), 0, face, edge});
}

void PolicyRecord::NoteLink(std::uint32_t node, std::uint32_t arc, const NavTag& tag, bool isAllowed) {
    Note({Kind::Link, isAllowed, &tag, nullptr, 0, node, arc});
}

void PolicyRecord::NoteTransition(const NavTag& from, const NavTag& to, Vec3f at, bool isAllowed) {
    Note({Kind::Transition, isAllowed, &from, &to, 0, 0, 0, at});
}

void PolicyRecord::Note(const Question& question) {
    const auto place = std::ranges::lower_bound(questions_, question.Key(), {}, &Question::Key);
    if (place == questions_.end() || place->Key() != question.Key()) questions_.insert(place, question);
}

bool PolicyRecord::Ask(const Rules& rules, const Question& question) {
    if (question.kind == Kind::Face) return IsUsable(rules.FaceCost(question.owner));
    if (question.kind == Kind::Crossing) return rules.MayEnter(question.owner, question.part);
    if (question.kind == Kind::Transition) return rules.MayEnter(*question.from, *question.to, question.at);
    const LinkTable& links = Live(*rules.mesh).links;
    return IsUsable(
        rules.LinkCost(links.View(question.owner, links.nodes[question.owner].arcs[question.part])));
}

bool PolicyRecord::StillHolds(const Rules& rules) const {
    return logic_ == rules.logic && userData_ == rules.userData &&
           std::ranges::equal(closedVolumes_, rules.closedVolumes) &&
           std::ranges::equal(closedLinks_, rules.closedLinks) &&
           std::ranges::all_of(questions_, [&](const Question& question) {
               return Ask(rules, question) == question.isAllowed;
           });
}

}  // namespace wend::detail
