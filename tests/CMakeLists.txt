find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

wend_sources(support_sources support)
add_library(wend_test_support STATIC ${support_sources})
wend_configure_target(wend_test_support)
target_include_directories(wend_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wend_test_support PUBLIC wend::wend GTest::gtest_main)
set(WEND_DATA_DIR "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH "Public test data; its tests skip without it")
set_source_files_properties(support/public_data.cpp PROPERTIES
    COMPILE_DEFINITIONS WEND_DEFAULT_DATA_DIR="${WEND_DATA_DIR}")

# Builds the tests in one folder as the program test_<folder>, linked to the libraries that follow.
function(wend_add_tests folder)
    wend_sources(sources ${folder})
    if(NOT sources)
        return()
    endif()
    add_executable(test_${folder} ${sources})
    wend_configure_target(test_${folder})
    target_link_libraries(test_${folder} PRIVATE wend_test_support ${ARGN})
    gtest_discover_tests(test_${folder} TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

foreach(layer core navdata database logic path query grid bot world debug)
    wend_add_tests(${layer})
endforeach()

if(WEND_BUILD_TOOLS)
    find_package(RecastNavigation MODULE REQUIRED)
    wend_add_tests(bake wend::tools RecastNavigation::Recast RecastNavigation::Detour)
    wend_add_tests(io wend::tools RecastNavigation::Recast RecastNavigation::Detour)
endif()
