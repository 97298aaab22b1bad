# Finds Recast and Detour: upstream's config package first, then plain libraries such as Debian's
# librecast-dev. Defines RecastNavigation::Recast, ::Detour, ::DetourCrowd and ::DetourTileCache.

include(FindPackageHandleStandardArgs)

if(NOT TARGET RecastNavigation::Recast)
    find_package(recastnavigation CONFIG QUIET)
endif()
if(TARGET RecastNavigation::Recast)
    set(RecastNavigation_FOUND TRUE)
    return()
endif()

set(_recast_parts Recast Detour DetourCrowd DetourTileCache)
set(_recast_variables "")
find_path(RecastNavigation_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
foreach(_recast_part IN LISTS _recast_parts)
    find_library(RecastNavigation_${_recast_part}_LIBRARY ${_recast_part})
    list(APPEND _recast_variables RecastNavigation_${_recast_part}_LIBRARY)
endforeach()
mark_as_advanced(RecastNavigation_INCLUDE_DIR ${_recast_variables})

find_package_handle_standard_args(RecastNavigation
    REQUIRED_VARS ${_recast_variables} RecastNavigation_INCLUDE_DIR
    REASON_FAILURE_MESSAGE "Install librecast-dev, or configure with -DWEND_BUILD_TOOLS=OFF.")

if(RecastNavigation_FOUND)
    foreach(_recast_part IN LISTS _recast_parts)
        add_library(RecastNavigation::${_recast_part} UNKNOWN IMPORTED)
        set_target_properties(RecastNavigation::${_recast_part} PROPERTIES
            IMPORTED_LOCATION "${RecastNavigation_${_recast_part}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${RecastNavigation_INCLUDE_DIR}")
    endforeach()
    set_property(TARGET RecastNavigation::DetourCrowd RecastNavigation::DetourTileCache
        PROPERTY INTERFACE_LINK_LIBRARIES RecastNavigation::Detour)
endif()
