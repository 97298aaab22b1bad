# Ready-made policies. They are headers alone, and use only what a game may use.
add_library(wend_profiles INTERFACE)
add_library(wend::profiles ALIAS wend_profiles)
target_include_directories(wend_profiles INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(wend_profiles INTERFACE wend::wend)
