#include "arguments.h"

namespace wend::c {

WendResult FailOnSize(const char* name, bool isTooLarge) {
    if (isTooLarge) {
        return Fail(WEND_ERROR_UNSUPPORTED,
                    {"the size of '", name,
                     "' is more than this library knows: it is of a later wend_c.h, or was never set"});
    }
    return Fail(WEND_ERROR_INVALID_ARGUMENT, {"the size of '", name,
                                              "' is too small; pass its sizeof, and fill a struct that has a "
                                              "structSize with its wend_default_ function"});
}

WendResult CheckArray(const void* items, std::size_t count, std::size_t itemSize, const char* name) {
    if (count > INT32_MAX / itemSize)
        return Fail(WEND_ERROR_LIMIT_EXCEEDED, {"by its count, '", name, "' would take 2 GiB or more"});
    if (items == nullptr && count != 0)
        return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'", name, "' is null, but its count is not 0"});
    return WEND_OK;
}

}  // namespace wend::c
