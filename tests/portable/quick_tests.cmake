# A few of the runtime's tests from each level, for targets on which the whole suite does not build or takes too long.

set(quick_sources
    core/core_test.cpp core/cost_bits_test.cpp core/format_number_test.cpp core/type_mark_test.cpp core/utf8_test.cpp
    core/maths/ordering_test.cpp core/maths/simd_test.cpp
    navdata/survey.cpp navdata/utf8_paths_test.cpp navdata/wnav_test.cpp
    database/ground/volume_test.cpp
    walk/ray_query_test.cpp
    routing/astar_query_test.cpp
    query/query_queue_test.cpp
    bot/user_data_test.cpp
    saving/bot_format_test.cpp
    world/profiler_and_log_test.cpp world/world_test.cpp
    support/allocations.cpp support/live_ground.cpp support/outlines.cpp support/scene_builder.cpp
    support/scratch_folder.cpp)
# WebAssembly has one rounding mode.
if(NOT EMSCRIPTEN)
    list(APPEND quick_sources world/float_modes_test.cpp)
endif()
# Elsewhere that is iconv's work, and Debian's cross libraries lack its tables.
if(WIN32 AND WEND_BUILD_TOOLS)
    list(APPEND quick_sources io/text/converter_test.cpp)
endif()
list(TRANSFORM quick_sources PREPEND "${PROJECT_SOURCE_DIR}/tests/")

wend_add_portable_program(test_quick ${quick_sources})
wend_leave_unoptimised(test_quick)
wend_link_statically(test_quick)
wend_precompile_headers(test_quick <gtest/gtest.h> <wend/navdata/nav_data_builder.h> <wend/query/astar_query.h>
    <wend/database/database.h>)
target_include_directories(test_quick PRIVATE "${PROJECT_SOURCE_DIR}/tests" "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(test_quick PRIVATE WEND_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(test_quick PRIVATE $<TARGET_NAME_IF_EXISTS:wend_tools_internal> wend_internal GTest::gtest_main)
# As one test, since an emulator takes longer to start than most of them take to run.
add_test(NAME portable.quick COMMAND test_quick --gtest_brief=1)
