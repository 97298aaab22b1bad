# Wend inside a plugin, and as a shared library between a game and a plugin.

function(wend_add_plugin name library)
    add_library(${name} MODULE ${name}.cpp)
    wend_configure_target(${name})
    wend_leave_unoptimised(${name})
    set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_link_libraries(${name} PRIVATE ${library})
    string(TOUPPER ${name} macro)
    target_compile_definitions(test_plugins PRIVATE ${macro}="$<TARGET_FILE:${name}>")
    add_dependencies(test_plugins ${name})
endfunction()

wend_add_portable_program(test_plugins host.cpp)
wend_leave_unoptimised(test_plugins)
target_include_directories(test_plugins PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(test_plugins PRIVATE wend::wend GTest::gtest_main ${CMAKE_DL_LIBS})

wend_add_plugin(closed_plugin wend_internal)
wend_link_statically(closed_plugin)
if(BUILD_SHARED_LIBS)
    wend_add_plugin(sharing_plugin wend::wend)
endif()
