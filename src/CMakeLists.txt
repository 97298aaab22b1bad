find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)

wend_sources(runtime_sources ${WEND_RUNTIME_ROOMS})
include(WendViewer)
wend_embed_viewer(${CMAKE_CURRENT_SOURCE_DIR}/debug/viewer ${CMAKE_CURRENT_BINARY_DIR}/generated/replay_page.h)
add_library(wend ${runtime_sources})
add_library(wend::wend ALIAS wend)
wend_configure_target(wend)
wend_precompile_headers(wend <list> <boost/container/deque.hpp> <boost/container/small_vector.hpp>)
target_include_directories(wend
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(wend PUBLIC Boost::headers Threads::Threads)
if(NOT WEND_ASSERTIONS STREQUAL "")
    target_compile_definitions(wend PUBLIC WEND_ENABLE_ASSERTIONS=$<BOOL:${WEND_ASSERTIONS}>)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Classes that a game derives from keep all their virtual functions inline. Their type information
    # is then emitted where it is used, so games that have RTTI on still link.
    # The runtime throws nothing, but a game's handler may, and only code that is compiled with exceptions
    # cleans up as one passes through.
    target_compile_options(wend PRIVATE -fno-rtti $<$<NOT:$<BOOL:${WEND_EXCEPTIONS}>>:-fno-exceptions>)
endif()

if(WEND_BUILD_TOOLS)
    find_package(RecastNavigation MODULE REQUIRED)
    find_package(tomlplusplus CONFIG REQUIRED)
    find_package(nlohmann_json CONFIG REQUIRED)
    find_package(Iconv REQUIRED)
    find_package(CLI11 CONFIG REQUIRED)

    # The tools use libraries that throw. No exception leaves a public function.
    wend_sources(tools_sources ${WEND_TOOLS_ROOMS})
    add_library(wend_tools ${tools_sources})
    add_library(wend::tools ALIAS wend_tools)
    wend_configure_target(wend_tools)
    include(WendBakerVersion)
    wend_add_baker_version(wend_tools)
    # g++ would gain little, and without them its build shows a missing include.
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        wend_precompile_headers(wend_tools)
    endif()
    target_include_directories(wend_tools PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(wend_tools PUBLIC wend::wend wend::profiles PRIVATE RecastNavigation::Detour
        tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json Iconv::Iconv)
    wend_use_tinygltf(wend_tools)
    set_source_files_properties(io/gltf/own_tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    wend_use_decompressors(wend_tools decompressors)
    message(STATUS "Decompressors for glTF, of meshoptimizer and draco: ${decompressors}")
    set(WEND_DECOMPRESSORS ${decompressors} PARENT_SCOPE)

    # Scenes belong to the program. They are a library of their own so that they can be fuzzed.
    wend_sources(scene_sources scene)
    add_library(wend_scene STATIC ${scene_sources})
    wend_configure_target(wend_scene)
    target_include_directories(wend_scene PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(wend_scene PUBLIC wend::tools PRIVATE tomlplusplus::tomlplusplus)

    wend_sources(cli_sources cli)
    add_executable(wend_cli ${cli_sources})
    wend_configure_target(wend_cli)
    set_target_properties(wend_cli PROPERTIES OUTPUT_NAME wend)
    target_compile_definitions(wend_cli PRIVATE WEND_VERSION="${PROJECT_VERSION}")
    target_link_libraries(wend_cli PRIVATE wend_scene CLI11::CLI11 nlohmann_json::nlohmann_json)
endif()
