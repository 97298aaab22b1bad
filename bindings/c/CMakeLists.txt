# wend::c and wend::c_static: the C API with the runtime and the baker inside, and nothing else to link.

wend_sources(sources src)
add_library(wend_c_objects OBJECT ${sources})
wend_configure_target(wend_c_objects)
wend_use_runtime_headers(wend_c_objects)
target_include_directories(wend_c_objects PRIVATE ${PROJECT_SOURCE_DIR}/src)
math(EXPR version "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(wend_c_objects PRIVATE WEND_PROJECT_VERSION=${version})
set_target_properties(wend_c_objects PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
set(objects $<TARGET_OBJECTS:wend_c_objects> $<TARGET_OBJECTS:wend_objects> $<TARGET_OBJECTS:wend_bake_objects>)

add_library(wend_c_static STATIC ${objects} $<TARGET_OBJECTS:wend_boost_hooks>)
add_library(wend::c_static ALIAS wend_c_static)
set_target_properties(wend_c_static PROPERTIES EXPORT_NAME c_static)
# A project in C alone does not know the C++ library.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_libraries INCLUDE REGEX "c\\+\\+|^(m|pthread)$")
list(TRANSFORM cxx_libraries REPLACE ".+" "$<$<LINK_LANGUAGE:C>:\\0>")
target_link_libraries(wend_c_static INTERFACE ${cxx_libraries} ${CMAKE_THREAD_LIBS_INIT})

get_target_property(is_relocatable wend_objects POSITION_INDEPENDENT_CODE)
if(EMSCRIPTEN OR IOS OR NOT (is_relocatable OR WIN32))
    add_library(wend_c INTERFACE)
    target_link_libraries(wend_c INTERFACE wend_c_static)
else()
    set_target_properties(wend_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # Its interface only grows, so the file has no version in its name.
    add_library(wend_c SHARED ${objects})
    target_link_libraries(wend_c PRIVATE Threads::Threads)
    include(exports.cmake)
endif()
add_library(wend::c ALIAS wend_c)
set_target_properties(wend_c PROPERTIES EXPORT_NAME c)

foreach(library wend_c wend_c_static)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()

if(WEND_INSTALL)
    set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/wend")
    install(TARGETS wend_c wend_c_static EXPORT wend-c COMPONENT c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT wend-c NAMESPACE wend:: DESTINATION "${package_dir}" COMPONENT c FILE wend_c_targets.cmake)
    # These are the runtime's too. With them the component can be installed alone.
    install(FILES ${PROJECT_SOURCE_DIR}/include/wend/wend_c.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wend COMPONENT c)
    install(FILES ${PROJECT_BINARY_DIR}/wendConfig.cmake ${PROJECT_BINARY_DIR}/wendConfigVersion.cmake
        DESTINATION "${package_dir}" COMPONENT c)
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/wend COMPONENT c)
endif()

if(WEND_BUILD_TESTS)
    if(WEND_PORTABLE_TESTS_ONLY)
        enable_language(C)
    endif()
    add_subdirectory(tests)
endif()
