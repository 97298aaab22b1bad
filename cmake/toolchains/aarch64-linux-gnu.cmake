# Linux on ARM64, from another processor. Programs run under qemu.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)

find_program(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
find_program(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
if(NOT CMAKE_CXX_COMPILER)
    message(FATAL_ERROR " The compiler for ARM64 is missing: apt-get install g++-aarch64-linux-gnu")
endif()

set(CMAKE_FIND_ROOT_PATH /usr/aarch64-linux-gnu)
include("${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake")

# g++ would note each pair of floats that versions before 10 passed in another way.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)

find_program(QEMU_PROGRAM NAMES qemu-aarch64 qemu-aarch64-static)
if(QEMU_PROGRAM)
    # A plain processor is quicker to emulate than one with every extension.
    set(CMAKE_CROSSCOMPILING_EMULATOR "${QEMU_PROGRAM}" -cpu cortex-a72 -L /usr/aarch64-linux-gnu)
endif()
