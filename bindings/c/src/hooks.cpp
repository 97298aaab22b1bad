#include "wend/core/hooks.h"

#include "arguments.h"
#include "handles.h"

using namespace wend;
using namespace wend::c;

WendResult wend_set_allocator(WendAllocate allocate, WendDeallocate deallocate, void* context) {
    return Fenced([&] {
        ShrinkHandleTable();
        return Report(SetAllocator({allocate, deallocate, context}));
    });
}

WendResult wend_set_profiler(WendBeginZone beginZone, WendEndZone endZone, void* context) {
    return Fenced([&] { return Report(SetProfiler({beginZone, endZone, context})); });
}

WendResult wend_set_logger(WendWriteLog write, WendLogLevel least, void* context) {
    static_assert(static_cast<int>(LogLevel::Error) == WEND_LOG_ERROR);
    static WendWriteLog writeLine = nullptr;
    Logger logger{.context = context};
    WEND_TRY(TakeEnum(least, WEND_LOG_ERROR, "least", logger.least));
    writeLine = write;
    if (write != nullptr) {
        logger.write = [](void* own, LogLevel level, const char* line) {
            writeLine(own, static_cast<WendLogLevel>(level), line);
        };
    }
    SetLogger(logger);
    return WEND_OK;
}
