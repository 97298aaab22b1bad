#include "wend/core/assertions.h"

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "core/hooks/log.h"

namespace wend {
namespace {

std::atomic<AssertionHandler> assertionHandler = nullptr;

}  // namespace

AssertionHandler SetAssertionHandler(AssertionHandler handler) {
    return assertionHandler.exchange(handler);
}

void detail::FailAssertion(const AssertionFailure& failure) {
    if (const AssertionHandler handler = assertionHandler) {
        handler(failure);
        std::abort();
    }
    std::array<char, 1024> line{};
    std::snprintf(line.data(), line.size(), "%s (%s is false at %s:%d)", failure.message, failure.condition,
                  failure.file, failure.line);
    EndProgram(line.data());
}

}  // namespace wend
