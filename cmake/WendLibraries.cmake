# Libraries that can go into a plugin, and that export only the public surface when they are shared.

if(BUILD_SHARED_LIBS AND NOT WEND_EXPORT_INTERNALS)
    set(WEND_HIDES_INTERNALS ON)
else()
    set(WEND_HIDES_INTERNALS OFF)
endif()

# Compiles the rooms that follow as an object library. `exporting` is the macro that makes its public functions
# exports of a shared library; see wend/core/export.h.
function(wend_add_objects target exporting)
    wend_sources(sources ${ARGN})
    add_library(${target} OBJECT ${sources})
    wend_configure_target(${target})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE OR BUILD_SHARED_LIBS)
        if(NOT EMSCRIPTEN)
            set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        endif()
    endif()
    if(NOT WEND_EXPORT_INTERNALS)
        set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    endif()
    if(WEND_HIDES_INTERNALS)
        target_compile_definitions(${target} PRIVATE ${exporting})
    endif()
endfunction()

# Makes `target` of the object libraries that follow, and beside it `target`_internal.
function(wend_add_library target)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    add_library(${target} ${objects})
    if(NOT WEND_HIDES_INTERNALS)
        add_library(${target}_internal ALIAS ${target})
        return()
    endif()
    add_library(${target}_internal STATIC EXCLUDE_FROM_ALL ${objects})
    if(UNIX AND NOT APPLE)
        target_link_options(${target} PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map")
    endif()
endfunction()

# Classes that a game derives from keep all their virtual functions inline. Their type information is then emitted where
# it is used, so games that have RTTI on still link. MSVC's has no such rule, so there it stays.
# The runtime throws nothing, but a game's handler may, and only code that is compiled with exceptions cleans up as one
# passes through.
function(wend_leave_out_rtti target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-rtti $<$<NOT:$<BOOL:${WEND_EXCEPTIONS}>>:-fno-exceptions>)
    elseif(NOT WEND_EXCEPTIONS)
        target_compile_options(${target} PRIVATE /EHs-c- /wd4530 /wd4577)
    endif()
endfunction()
