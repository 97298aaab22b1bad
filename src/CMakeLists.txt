# Each source is compiled once, into an object library. The libraries that a game links are made of those, and so are
# the ones that end in _internal, which also give the tests and the program what a shared library hides.

include(WendBakerVersion)
include(WendLibraries)
include(WendViewer)

# What all code that includes Wend's headers needs.
function(wend_use_runtime_headers target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(${target} PUBLIC Boost::headers Threads::Threads)
    if(NOT WEND_ASSERTIONS STREQUAL "")
        target_compile_definitions(${target} PUBLIC WEND_ENABLE_ASSERTIONS=$<BOOL:${WEND_ASSERTIONS}>)
    endif()
endfunction()

wend_embed_viewer(${CMAKE_CURRENT_BINARY_DIR}/generated/replay_page.h)
wend_add_objects(wend_objects WEND_EXPORTING ${WEND_RUNTIME_ROOMS})
wend_use_runtime_headers(wend_objects)
wend_precompile_headers(wend_objects <core/maths/elementary.h> <core/maths/ordering.h> <core/search_support.h>
    <core/vec2d.h> <mesh/live_mesh.h> <mesh/locate.h> <wend/path/path.h> <wend/query/query.h>)
target_include_directories(wend_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
wend_leave_out_rtti(wend_objects)

wend_add_objects(wend_boost_hooks WEND_EXPORTING boost_hooks)
wend_use_runtime_headers(wend_boost_hooks)
set_target_properties(wend_boost_hooks PROPERTIES UNITY_BUILD OFF)

wend_add_library(wend wend_objects wend_boost_hooks)
add_library(wend::wend ALIAS wend)
wend_use_runtime_headers(wend)
if(WEND_HIDES_INTERNALS)
    wend_use_runtime_headers(wend_internal)
endif()

# The bake and the readers use libraries that throw. No exception leaves a public function.
if(WEND_BUILD_TOOLS OR WEND_BUILD_C_API)
    wend_add_objects(wend_bake_objects WEND_TOOLS_EXPORTING ${WEND_BAKE_ROOMS})
    wend_use_runtime_headers(wend_bake_objects)
    wend_add_baker_version(wend_bake_objects)
    wend_precompile_headers(wend_bake_objects <navdata/meshing/work_mesh.h> <wend/bake/bake.h>)
endif()

if(WEND_BUILD_TOOLS)
    wend_add_objects(wend_io_objects WEND_TOOLS_EXPORTING ${WEND_IO_ROOMS})
    wend_use_runtime_headers(wend_io_objects)
    target_include_directories(wend_io_objects PRIVATE ${PROJECT_SOURCE_DIR}/profiles)
    wend_use_reader_libraries(wend_io_objects)
    message(STATUS "Decompressors for glTF, of meshoptimizer and draco: ${WEND_DECOMPRESSORS}")
    set_source_files_properties(io/gltf/own_tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    # g++ would gain little, and without them its build shows a missing include.
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        wend_precompile_headers(wend_io_objects)
    endif()

    wend_add_library(wend_tools wend_bake_objects wend_io_objects)
    add_library(wend::tools ALIAS wend_tools)
    target_link_libraries(wend_tools PUBLIC wend::wend wend::profiles)
    wend_use_reader_libraries(wend_tools)
    if(WEND_HIDES_INTERNALS)
        target_link_libraries(wend_tools_internal PUBLIC wend_internal)
        target_include_directories(wend_tools_internal PUBLIC ${PROJECT_SOURCE_DIR}/profiles)
        wend_use_reader_libraries(wend_tools_internal)
        # The tools work with the insides of the lowest rooms, so they get a hidden copy. Those rooms keep no state.
        wend_add_objects(wend_tools_copy "" core/maths core/system core navdata/meshing navdata/thinning navdata mesh)
        target_sources(wend_tools_copy PRIVATE grid/cell_sweep.cpp)
        set_source_files_properties(grid/cell_sweep.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        wend_use_runtime_headers(wend_tools_copy)
        set_target_properties(wend_tools_copy PROPERTIES EXCLUDE_FROM_ALL ON)
        target_sources(wend_tools PRIVATE $<TARGET_OBJECTS:wend_tools_copy>)
    endif()

    # Scenes belong to the program. They are a library of their own so that they can be fuzzed.
    wend_sources(scene_sources scene)
    add_library(wend_scene STATIC ${scene_sources})
    wend_configure_target(wend_scene)
    target_include_directories(wend_scene PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(wend_scene PUBLIC wend_tools_internal PRIVATE tomlplusplus::tomlplusplus)

    wend_sources(cli_sources cli/system cli)
    add_executable(wend_cli ${cli_sources})
    wend_configure_target(wend_cli)
    set_target_properties(wend_cli PROPERTIES OUTPUT_NAME wend)
    target_compile_definitions(wend_cli PRIVATE WEND_VERSION="${PROJECT_VERSION}")
    target_link_libraries(wend_cli PRIVATE wend_scene CLI11::CLI11 nlohmann_json::nlohmann_json)
    # The program and the runtime's DLL would otherwise both write wend.pdb.
    set_target_properties(wend_cli PROPERTIES PDB_NAME wend_cli ARCHIVE_OUTPUT_NAME wend_cli)
endif()
