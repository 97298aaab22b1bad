add_subdirectory(portable)
if(WEND_PORTABLE_TESTS_ONLY)
    return()
endif()

include(GoogleTest)

wend_sources(support_sources support support/oracle support/passages)
add_library(wend_test_support STATIC ${support_sources})
wend_configure_target(wend_test_support)
target_include_directories(wend_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wend_test_support PUBLIC wend_internal GTest::gtest_main)
target_compile_definitions(wend_test_support PRIVATE WEND_DEFAULT_DATA_DIR="${WEND_DATA_DIR}")
target_compile_definitions(wend_test_support PUBLIC WEND_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

function(wend_configure_tests target)
    wend_configure_target(${target})
    # Optimising test bodies takes far longer than it saves. The libraries and the oracles stay optimised.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    target_link_libraries(${target} PRIVATE wend_test_support)
endfunction()

# Of the copies of an inline function the linker keeps the first, which would be a test's unoptimised one. So the
# oracles go first. It matters most under sanitizers, whose checks make many small functions too large to inline.
function(wend_prefer_optimised_copies target)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        target_link_options(${target} PRIVATE
            LINKER:--whole-archive $<TARGET_FILE:wend_test_support> LINKER:--no-whole-archive)
    endif()
endfunction()

wend_add_shared_headers(wend_test_headers
    <gtest/gtest.h> <wend/database/database.h> <wend/navdata/nav_data_builder.h> <wend/query/astar_query.h>)
wend_configure_tests(wend_test_headers)

# Removes from `list_name` the test files in which no test has "Thread" in its name. Helper files stay,
# unless no test is left to need them.
function(wend_keep_threaded_tests list_name)
    set(helpers "")
    set(threaded "")
    foreach(source IN LISTS ${list_name})
        file(READ "${source}" text)
        if(text MATCHES "TEST[_A-Z]*\\([^)]*Thread")
            list(APPEND threaded "${source}")
        elseif(NOT text MATCHES "TEST[_A-Z]*\\(")
            list(APPEND helpers "${source}")
        endif()
    endforeach()
    if(threaded)
        list(APPEND threaded ${helpers})
    endif()
    set(${list_name} "${threaded}" PARENT_SCOPE)
endfunction()

# Builds the tests of those rooms that match a pattern as the program test_<name>, linked to the libraries
# that follow.
function(wend_add_tests name pattern)
    set(rooms ${WEND_ROOMS} published)
    list(FILTER rooms INCLUDE REGEX "^(${pattern})(/|$)")
    wend_sources(sources ${rooms})
    if(WEND_THREADED_TESTS_ONLY)
        wend_keep_threaded_tests(sources)
    endif()
    if(NOT sources)
        return()
    endif()
    add_executable(test_${name} ${sources})
    wend_configure_tests(test_${name})
    wend_use_shared_headers(test_${name} wend_test_headers)
    target_link_libraries(test_${name} PRIVATE ${ARGN})
    wend_prefer_optimised_copies(test_${name})
    if(NOT WEND_SHARDED_TESTS)
        gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
        return()
    endif()
    foreach(shard RANGE 7)
        add_test(NAME ${name}.shard_${shard} COMMAND test_${name} --gtest_brief=1)
        set_tests_properties(${name}.shard_${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=8;GTEST_SHARD_INDEX=${shard}")
    endforeach()
endfunction()

add_subdirectory(compile_fail)
add_subdirectory(project)

foreach(room IN LISTS WEND_RUNTIME_ROOMS)
    if(NOT room MATCHES "/")
        wend_add_tests(${room} ${room})
    endif()
endforeach()
wend_add_tests(profiles profiles wend::profiles)

if(WEND_BUILD_TOOLS)
    find_package(RecastNavigation MODULE REQUIRED)
    wend_add_tests(bake bake wend_tools_internal RecastNavigation::Recast RecastNavigation::Detour)
    find_package(tinyobjloader CONFIG REQUIRED)
    find_package(nlohmann_json CONFIG REQUIRED)
    wend_add_tests(io io wend_fuzz_targets RecastNavigation::Recast RecastNavigation::Detour tinyobjloader::tinyobjloader
        nlohmann_json::nlohmann_json)
    if(TARGET test_io)
        target_sources(test_io PRIVATE bake/plain_recast.cpp)
        wend_use_decompressors(test_io decompressors)
    endif()
    wend_add_tests(cli "scene|cli" nlohmann_json::nlohmann_json)
    add_dependencies(test_cli wend_cli)
    target_compile_definitions(test_cli PRIVATE WEND_PROGRAM="$<TARGET_FILE:wend_cli>"
        WEND_FIXTURE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/cli/fixtures")
    wend_add_tests(published published wend_tools_internal)
endif()
