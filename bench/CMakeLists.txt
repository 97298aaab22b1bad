find_package(benchmark CONFIG REQUIRED)
find_package(RecastNavigation MODULE REQUIRED)

wend_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} support)
if(NOT TARGET wend::c)
    list(FILTER sources EXCLUDE REGEX "/c_api_bench.cpp$")
endif()
add_executable(wend_bench ${sources} ${PROJECT_SOURCE_DIR}/tests/support/public_data.cpp
    ${PROJECT_SOURCE_DIR}/tests/bake/plain_recast.cpp)
wend_configure_target(wend_bench)
target_include_directories(wend_bench PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(wend_bench PRIVATE WEND_DEFAULT_DATA_DIR="${WEND_DATA_DIR}")
target_link_libraries(wend_bench PRIVATE
    wend_tools_internal $<TARGET_NAME_IF_EXISTS:wend::profiles> $<TARGET_NAME_IF_EXISTS:wend::c> benchmark::benchmark_main
    RecastNavigation::Recast RecastNavigation::Detour RecastNavigation::DetourCrowd RecastNavigation::DetourTileCache)

file(GLOB oracle_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/support/oracle/oracle*.cpp)
file(GLOB trial_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/support/oracle/trial_*.cpp)
add_library(wend_bench_oracle STATIC ${oracle_sources})
wend_configure_target(wend_bench_oracle)
target_include_directories(wend_bench_oracle PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(wend_bench_oracle PUBLIC wend_internal)
target_link_libraries(wend_bench PRIVATE wend_bench_oracle)

wend_sources(sweep_sources sweep)
add_executable(wend_sweep ${sweep_sources} ${trial_sources})
wend_configure_target(wend_sweep)
target_link_libraries(wend_sweep PRIVATE wend_bench_oracle)

wend_sources(passage_sources ${PROJECT_SOURCE_DIR}/tests/support/passages)
add_library(wend_bench_passages STATIC ${passage_sources})
wend_configure_target(wend_bench_passages)
target_include_directories(wend_bench_passages PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(wend_bench_passages PUBLIC wend_internal)
target_link_libraries(wend_bench PRIVATE wend_bench_passages)

wend_sources(crowd_sweep_sources crowd_sweep)
add_executable(wend_crowd_sweep ${crowd_sweep_sources})
wend_configure_target(wend_crowd_sweep)
target_link_libraries(wend_crowd_sweep PRIVATE wend_bench_passages wend_tools_internal)

add_executable(wend_cart_sweep cart_sweep/main.cpp ${PROJECT_SOURCE_DIR}/tests/published/cart_trials.cpp
    ${PROJECT_SOURCE_DIR}/tests/support/cart_oracle.cpp ${PROJECT_SOURCE_DIR}/tests/support/public_data.cpp)
wend_configure_target(wend_cart_sweep)
target_include_directories(wend_cart_sweep PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(wend_cart_sweep PRIVATE WEND_DEFAULT_DATA_DIR="${WEND_DATA_DIR}"
    WEND_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(wend_cart_sweep PRIVATE wend_tools_internal)
