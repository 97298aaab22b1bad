# The playground: one page that holds the viewer, the scripts of page/ and the WebAssembly made of engine/.

wend_sources(sources engine)
add_library(wend_playground_objects OBJECT EXCLUDE_FROM_ALL ${sources})
wend_configure_target(wend_playground_objects)
target_include_directories(wend_playground_objects PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wend_playground_objects PUBLIC wend_internal)
# Other targets only list the sources, for editors and clang-tidy.
if(NOT EMSCRIPTEN)
    return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS engine/exports.cpp)
file(READ engine/exports.cpp exports)
string(REGEX REPLACE ".*extern \"C\"" "" exports "${exports}")
string(REGEX MATCHALL "\nconst char\\* [A-Za-z]+" exports "${exports}")
list(TRANSFORM exports REPLACE ".* " "_")
list(JOIN exports "," exports)

add_executable(wend_playground_engine EXCLUDE_FROM_ALL $<TARGET_OBJECTS:wend_bake_objects>)
target_link_libraries(wend_playground_engine PRIVATE wend_playground_objects)
set_target_properties(wend_playground_engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
# The binaryen that conda-forge pairs with Emscripten is too old to link at a higher level, and the system
# libraries come ready built only with assertions.
target_link_options(wend_playground_engine PRIVATE -O1 -sASSERTIONS --no-entry -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    -sENVIRONMENT=web -sFILESYSTEM=0 -sMODULARIZE -sEXPORT_NAME=startWendModule
    -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8)

include(WendViewer)
set(scripts glue.js engine.js edits.js tools.js controls.js path_report.js policy_form.js panel.js playground.js
    open_playground.js)
list(TRANSFORM scripts PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/page/")
wend_join_page(page TITLE "Wend playground" SCRIPTS ${scripts} STYLES "${CMAKE_CURRENT_SOURCE_DIR}/page/playground.css")
set(empty_page "${CMAKE_CURRENT_BINARY_DIR}/empty_page.html")
file(WRITE "${empty_page}" "${page}")

set(filled_page "${CMAKE_CURRENT_BINARY_DIR}/playground.html")
add_custom_command(OUTPUT "${filled_page}"
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${CMAKE_CURRENT_SOURCE_DIR}/fill_page.mjs" "${empty_page}"
        $<TARGET_FILE:wend_playground_engine> "${filled_page}"
    DEPENDS wend_playground_engine fill_page.mjs "${empty_page}" VERBATIM)
add_custom_target(wend_playground DEPENDS "${filled_page}")
