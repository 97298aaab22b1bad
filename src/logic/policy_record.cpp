#include "logic/policy_record.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <utility>

namespace wend::detail {

void PolicyRecord::Begin(const Rules& rules) {
    logic_ = rules.logic;
    userData_ = rules.userData;
    body_ = rules.body;
    const ClosedSet none;
    closed_ = rules.closed != nullptr ? *rules.closed : none;
    questions_.clear();
    atPlaces_.clear();
    revision_ = rules.mesh->revision;
}

void PolicyRecord::NoteFace(const Rules& rules, std::uint32_t face, bool isAllowed) {
    // A closed face says nothing of the policy.
    if (!rules.IsClosed(face))
        Note({Kind::Face, isAllowed, &rules.mesh->TagOf(rules.Layer().faces[face]), nullptr, face});
}

void PolicyRecord::NoteCrossing(const Rules& rules, std::uint32_t face, std::uint32_t edge, bool isAllowed) {
    const FaceLayer& layer = rules.Layer();
    Note({Kind::Crossing, isAllowed, &rules.mesh->TagOf(layer.faces[face]),
          &rules.mesh->TagOf(layer.faces[layer.edges[edge].neighbour]), face, edge});
}

void PolicyRecord::NoteLink(std::uint32_t node, std::uint32_t arc, const NavTag& tag, bool isAllowed) {
    Note({Kind::Link, isAllowed, &tag, nullptr, node, arc});
}

void PolicyRecord::NoteTransition(const NavTag& from, const NavTag& to, Vec3f at, bool isAllowed) {
    Note({Kind::Transition, isAllowed, &from, &to, 0, 0, at});
}

void PolicyRecord::Note(const Question& question) {
    const bool isAtPlace = question.kind == Kind::Link
                               ? logic_->pricesEachLink
                               : question.kind != Kind::Face && question.from != question.to;
    if (isAtPlace) atPlaces_.push_back(question);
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

bool PolicyRecord::HaveSameAnswers(const Rules& rules, const Vector<Question>& questions) {
    return std::ranges::all_of(
        questions, [&](const Question& question) { return Ask(rules, question) == question.isAllowed; });
}

bool PolicyRecord::StillHolds(const Rules& rules) {
    const bool isSameRevision = std::exchange(revision_, rules.mesh->revision) == rules.mesh->revision;
    return logic_ == rules.logic && userData_ == rules.userData && body_ == rules.body &&
           (rules.closed != nullptr ? closed_.IsSameAs(*rules.closed) : closed_.OrNull() == nullptr) &&
           HaveSameAnswers(rules, questions_) && (isSameRevision || HaveSameAnswers(rules, atPlaces_));
}

}  // namespace wend::detail
