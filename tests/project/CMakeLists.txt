add_test(NAME project.LayersIncludeOnlyEarlierLayers
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layer_order.cmake)
add_test(NAME project.UmbrellaHeaderHoldsTheWholeRuntime
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/umbrella_header.cmake)
add_test(NAME project.RuntimeCallsNothingThatVariesByTarget
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/portable_calls.cmake)
