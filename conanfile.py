"""A Conan 2 recipe for Wend. It is untested: no build has been made with Conan."""

import os

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy


class WendRecipe(ConanFile):
    name = "wend"
    version = "0.1.0"
    description = "Navigation with a compile-time policy per bot type"
    license = "MIT"
    package_type = "library"
    settings = "os", "arch", "compiler", "build_type"
    options = {"shared": [True, False], "tools": [True, False], "c_api": [True, False]}
    default_options = {"shared": False, "tools": False, "c_api": False, "boost/*:header_only": True}
    exports_sources = "CMakeLists.txt", "LICENSE", "bindings/c/*", "cmake/*", "include/*", "profiles/*", "src/*"

    def requirements(self):
        self.requires("boost/[>=1.74 <2]", transitive_headers=True)
        if self.options.tools:
            self.requires("cli11/[>=2.1 <3]")
            self.requires("nlohmann_json/[>=3.11 <4]")
            self.requires("recastnavigation/[>=1.5 <2]")
            self.requires("tinygltf/[>=2.7 <2.10]")
            self.requires("tomlplusplus/[>=3.3 <4]")

    def validate(self):
        check_min_cppstd(self, 20)

    def layout(self):
        cmake_layout(self)

    def generate(self):
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables.update({
            "WEND_BUILD_TOOLS": bool(self.options.tools),
            "WEND_BUILD_C_API": bool(self.options.c_api),
            "WEND_BUILD_TESTS": False,
            "WEND_BUILD_TUTORIALS": False,
            "WEND_BUILD_BENCHMARKS": False,
        })
        toolchain.generate()
        CMakeDeps(self).generate()

    def build(self):
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self):
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))
        CMake(self).install()

    def package_info(self):
        # Wend's own CMake package knows its components and the flags that a game needs.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = [os.path.join("lib", "cmake", "wend")]
