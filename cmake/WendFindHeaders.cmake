# Finds libraries of which Wend needs only the headers. The installed package uses this file too.

# Sets the cache variable <package>_INCLUDE_DIR if the user has said where the headers are.
function(wend_find_named_headers package header)
    string(TOUPPER ${package} upper)
    find_path(${package}_INCLUDE_DIR ${header} PATH_SUFFIXES include NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
        HINTS ${${package}_ROOT} ${${upper}_ROOT} ENV ${package}_ROOT ENV ${upper}_ROOT)
endfunction()

# Defines `target` from the first of these that exists: the folder that <package>_INCLUDE_DIR or <package>_ROOT
# names, the library's CMake package, and bare headers where CMake looks for them. A version may follow.
function(wend_find_header_library package target header)
    if(TARGET ${target})
        return()
    endif()
    wend_find_named_headers(${package} ${header})
    if(NOT ${package}_INCLUDE_DIR)
        find_package(${package} ${ARGN} CONFIG QUIET)
        if(TARGET ${target})
            return()
        endif()
        find_path(${package}_INCLUDE_DIR ${header})
    endif()
    if(EXISTS "${${package}_INCLUDE_DIR}/${header}")
        add_library(${target} INTERFACE IMPORTED)
        target_include_directories(${target} INTERFACE "${${package}_INCLUDE_DIR}")
    endif()
endfunction()

# Defines Boost::headers and empties `advice`, or sets it to one line that says how to get Boost.
function(wend_find_boost advice)
    set(${advice} "" PARENT_SCOPE)
    if(TARGET Boost::headers)
        return()
    endif()
    set(how "apt-get install libboost-dev, use Wend's vcpkg.json, or set Boost_ROOT to an unpacked Boost")
    wend_find_header_library(Boost Boost::headers boost/version.hpp 1.74)
    if(NOT TARGET Boost::headers)
        set(${advice} "The Boost headers are missing: ${how}." PARENT_SCOPE)
        return()
    endif()

    get_target_property(folder Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
    if(NOT EXISTS "${folder}/boost/version.hpp")
        # A package manager's own description, which has answered for the version.
        return()
    endif()
    file(STRINGS "${folder}/boost/version.hpp" version REGEX "^#define BOOST_VERSION ")
    string(REGEX MATCH "[0-9]+" version "${version}")
    if(version LESS 107400)
        set(${advice} "The Boost in ${folder} is older than 1.74: ${how}." PARENT_SCOPE)
    elseif(version LESS 108100)
        # These versions derive from std::unary_function, which libc++ no longer has.
        set_property(TARGET Boost::headers APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
            $<$<CXX_COMPILER_ID:Clang,AppleClang>:BOOST_NO_CXX98_FUNCTION_BASE=>)
    endif()
endfunction()
