#pragma once

#include <string>

namespace wend::test {

/// The path of a file of the public data, such as "meshes/aurora.mesh". The environment variable
/// WEND_DATA_DIR overrides the folder.
std::string DataPath(const std::string& name);
bool HasPublicData();

}  // namespace wend::test

#define WEND_SKIP_WITHOUT_PUBLIC_DATA() \
    if (!::wend::test::HasPublicData()) GTEST_SKIP() << "the public data is absent"
