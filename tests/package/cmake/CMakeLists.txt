# A user's project, which finds libxpsc through pkg-config. See ../install.sh.
cmake_minimum_required(VERSION 3.18)
project(user C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(XPSC REQUIRED IMPORTED_TARGET xpsc)

add_executable(shared ${PROGRAM})
target_link_libraries(shared PkgConfig::XPSC)

# Only libxpsc is static here; its direct dependencies stay the system's shared ones.
execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --print-requires-private xpsc
                OUTPUT_VARIABLE modules OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REPLACE "\n" ";" modules "${modules}")
pkg_check_modules(NEEDED REQUIRED IMPORTED_TARGET ${modules})
find_package(Threads REQUIRED)

add_executable(static ${PROGRAM})
target_include_directories(static PRIVATE ${XPSC_INCLUDE_DIRS})
target_link_libraries(static ${XPSC_LIBDIR}/libxpsc.a PkgConfig::NEEDED Threads::Threads m)
