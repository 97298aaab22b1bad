# Install rules, the files that find_package(wend) reads, and the CPack archive.

include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/wend")
set(include_dir "${PROJECT_SOURCE_DIR}/include/wend")

# Each component has its own export file, so that the runtime can be found where Recast is absent.
function(wend_install_library target export_name component)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${export_name})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
        set_target_properties(${target} PROPERTIES
            VERSION ${PROJECT_VERSION}
            SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
            INSTALL_RPATH "${origin}")
    endif()
    install(TARGETS ${target} EXPORT wend-${component} COMPONENT ${component}
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT wend-${component} NAMESPACE wend:: DESTINATION "${package_dir}" COMPONENT ${component}
        FILE wend_${component}_targets.cmake)
endfunction()

if(APPLE)
    set(origin "@loader_path")
else()
    set(origin "$ORIGIN")
endif()

wend_install_library(wend wend runtime)
install(DIRECTORY "${include_dir}" DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT runtime
    PATTERN bake EXCLUDE PATTERN io EXCLUDE)
set_target_properties(wend_profiles PROPERTIES EXPORT_NAME profiles)
install(TARGETS wend_profiles EXPORT wend-runtime COMPONENT runtime)
install(DIRECTORY profiles/wend DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT runtime)

if(WEND_BUILD_TOOLS)
    wend_install_library(wend_tools tools tools)
    install(DIRECTORY "${include_dir}/bake" "${include_dir}/io"
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wend COMPONENT tools)
    install(FILES cmake/FindRecastNavigation.cmake DESTINATION "${package_dir}" COMPONENT tools)

    if(BUILD_SHARED_LIBS AND WEND_EXPORT_INTERNALS)
        file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
        set_target_properties(wend_cli PROPERTIES INSTALL_RPATH "${origin}/${to_libraries}")
    endif()
    install(TARGETS wend_cli COMPONENT tools)
endif()

configure_package_config_file(cmake/wendConfig.cmake.in wendConfig.cmake INSTALL_DESTINATION "${package_dir}")
write_basic_package_version_file(wendConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/wendConfig.cmake" "${PROJECT_BINARY_DIR}/wendConfigVersion.cmake"
    cmake/WendFindHeaders.cmake
    DESTINATION "${package_dir}" COMPONENT runtime)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/wend COMPONENT runtime)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build/")
    set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
