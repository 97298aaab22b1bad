// What page/engine.js calls. Each function answers with JSON, `{"value":...}` or `{"error":"..."}`, which
// lasts until the next call. The page makes an instance of the module for each navmesh, and so there is one
// session.

#include <optional>

#include "debug/replay/json_text.h"
#include "sample_level.h"
#include "session.h"
#include "wend/bake/bake.h"
#include "wend/navdata/wnav.h"

namespace wend::playground {
namespace {

std::optional<Session> session;
std::vector<std::byte> fileBytes;
std::string lastAnswer;

const char* Give(const std::string& json) {
    lastAnswer = R"({"value":)" + json + "}";
    return lastAnswer.c_str();
}

const char* Refuse(const Error& error) {
    lastAnswer = R"({"error":)" + detail::JsonString(error.message) + "}";
    return lastAnswer.c_str();
}

const char* Answer(const Status& status) {
    return status ? Give("null") : Refuse(status.GetError());
}

const char* Answer(const Result<std::size_t>& number) {
    return number ? Give(std::to_string(*number)) : Refuse(number.GetError());
}

const char* GiveFileBytes() {
    return Give("[" + std::to_string(reinterpret_cast<std::uintptr_t>(fileBytes.data())) + "," +
                std::to_string(fileBytes.size()) + "]");
}

}  // namespace

// NOLINTBEGIN(misc-use-internal-linkage)
extern "C" {

const char* OpenSample() {
    SampleLevel sample = MakeSampleLevel();
    const Result<NavData> navData = Bake(sample.geometry, sample.bake);
    if (!navData) return Refuse(navData.GetError());
    session.emplace("Wend playground", *navData, std::move(sample.geometry));
    Status status = session->SetPolicy(sample.policy);
    if (status) status = session->SetBody(sample.body);
    return Answer(status ? session->SetEnds(sample.start, sample.goal) : status);
}

/// Gives the address and the size of the room, which the page fills before it calls OpenFile().
const char* MakeRoomForFile(std::size_t size) {
    fileBytes.resize(size);
    return GiveFileBytes();
}

const char* OpenFile(const char* name) {
    const Result<NavData> navData = DecodeNavData(std::exchange(fileBytes, {}));
    if (!navData) return Refuse(navData.GetError());
    if (navData->GetTriangleCount() == 0) return Refuse({ErrorCode::NoWalkableGround, "it holds no ground"});
    session.emplace(name, *navData, LevelGeometry{});
    const auto [start, goal] = PickEnds(session->GetDatabase());
    return Answer(session->SetEnds(start, goal));
}

/// Gives the address and the size of the navmesh as a file.
const char* EncodeFile() {
    fileBytes = EncodeNavData(session->GetNavData());
    return GiveFileBytes();
}

const char* SetEnds(float startX, float startY, float startZ, float goalX, float goalY, float goalZ) {
    return Answer(session->SetEnds({startX, startY, startZ}, {goalX, goalY, goalZ}));
}

const char* NumberTag(const char* name) {
    return Answer(session->NumberTag(name));
}

const char* SetCost(std::size_t tag, float multiplier) {
    const Result<std::string> name = session->GetTagName(tag);
    if (!name) return Refuse(name.GetError());
    Policy policy = session->GetPolicy();
    policy.multipliers[*name] = multiplier;
    return Answer(session->SetPolicy(std::move(policy)));
}

const char* SetSlopeCosts(float uphill, float downhill) {
    return Answer(session->SetPolicy({session->GetPolicy().multipliers, {uphill, downhill}}));
}

const char* SetBody(float radius, float height) {
    return Answer(session->SetBody({radius, height}));
}

const char* Paint(std::size_t tag, float fromX, float fromY, float fromZ, float toX, float toY, float toZ,
                  float radius) {
    const Result<std::string> name = session->GetTagName(tag);
    if (!name) return Refuse(name.GetError());
    return Answer(session->GetEdits().Paint(*name, {fromX, fromY, fromZ}, {toX, toY, toZ}, radius));
}

const char* DropCrate(float x, float y, float z, float side) {
    return Answer(session->GetEdits().DropCrate({x, y, z}, side));
}

const char* RemoveEdit(std::size_t number) {
    return Answer(session->GetEdits().Remove(number));
}

const char* ReleaseCrowd(std::size_t count) {
    return Answer(session->ReleaseCrowd(count));
}

const char* RemoveCrowd() {
    session->RemoveCrowd();
    return Give("null");
}

const char* Settle() {
    return Answer(session->Settle());
}

const char* Tick() {
    return Answer(session->Tick());
}

const char* KeepUp() {
    return Give(session->KeepUp() ? "true" : "false");
}

const char* RestartRecording() {
    session->RestartRecording();
    return Give("null");
}

const char* TakeInstalment() {
    return Give(session->TakeInstalment());
}

const char* Report() {
    return Give(session->Report());
}
}
// NOLINTEND(misc-use-internal-linkage)

}  // namespace wend::playground
