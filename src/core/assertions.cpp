#include "wend/core/assertions.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>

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
    } else {
        std::fprintf(stderr, "wend: %s (%s is false at %s:%d)\n", failure.message, failure.condition,
                     failure.file, failure.line);
    }
    std::abort();
}

}  // namespace wend
