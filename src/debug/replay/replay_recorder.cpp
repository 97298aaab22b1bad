#include "wend/debug/replay_recorder.h"

#include "core/files.h"
#include "core/maths/standard_floats.h"
#include "debug/replay/recording.h"
#include "replay_page.h"

namespace wend {

ReplayRecorder::ReplayRecorder() : recording_(detail::MakeOwned<detail::Recording>()) {}
ReplayRecorder::~ReplayRecorder() = default;

Status ReplayRecorder::BeginFrame(double seconds, const Database& database) {
    const detail::StandardFloats floats;
    return recording_->BeginFrame(seconds, database);
}

Status ReplayRecorder::RecordBot(const Bot& bot, const ReplayCaption& caption) {
    const detail::StandardFloats floats;
    return recording_->RecordBot(bot, caption);
}

void ReplayRecorder::RefreshRules() {
    recording_->RefreshRules();
}

Status ReplayRecorder::SetLevel(std::span<const Vec3f> vertices, std::span<const std::uint32_t> indices) {
    const detail::StandardFloats floats;
    return recording_->SetLevel(vertices, indices);
}

void ReplayRecorder::SetTitle(std::string title) {
    recording_->SetTitle(std::move(title));
}

const std::string& ReplayRecorder::GetTitle() const {
    return recording_->GetTitle();
}

std::string ReplayRecorder::ToHtml() const {
    const detail::StandardFloats floats;
    constexpr std::string_view kSlot = "REPLAY_DATA";
    std::string page(std::begin(detail::kReplayPage), std::end(detail::kReplayPage));
    return page.replace(page.find(kSlot), kSlot.size(), recording_->GetInstalment());
}

Status ReplayRecorder::Save(const std::string& path) const {
    return detail::WriteFileWhole(path, ToHtml());
}

}  // namespace wend
