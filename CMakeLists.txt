# For projects that use xpsc. The version, the lists of sources and the oldest version of each library
# are read from where Autotools has them, so that nothing is kept in step by hand.
cmake_minimum_required(VERSION 3.21...3.31)

file(STRINGS include/xpsc/base.h version REGEX "^#define XPSC_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
project(xpsc VERSION ${version} LANGUAGES C)

if(MSVC)
    message(FATAL_ERROR "MSVC cannot build xpsc. Unpack its SDK for Windows, add that folder to "
                        "CMAKE_PREFIX_PATH and use find_package(xpsc); or build with mingw-w64.")
endif()

# Inside another project, only what that project turns on is built.
option(XPSC_WHOLE "Build the command, and by default every feature" ${PROJECT_IS_TOP_LEVEL})
option(XPSC_WITH_7Z "Read and write 7z (libarchive, liblzma)" ${XPSC_WHOLE})
option(XPSC_WITH_APZ "Read and write apz (libzstd)" ${XPSC_WHOLE})
option(XPSC_WITH_JSON "Read GeoJSON and other JSON (jansson)" ${XPSC_WHOLE})
option(XPSC_WITH_SVG "Read SVG (expat)" ${XPSC_WHOLE})
if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_SHARED_LIBS "Build a shared library beside the static one" OFF)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release)
    endif()
    include(GNUInstallDirs)
endif()

# xpsc_listed(OUT FILE): the C files of a Makefile.inc and of those that it includes. Its conditions
# are the variables of the same names.
set(WINDOWS ${WIN32})
function(xpsc_listed out file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
    file(READ "${PROJECT_SOURCE_DIR}/${file}" text)
    string(REPLACE "\n" " \n" text "${text}")
    string(REGEX MATCHALL "\n(if [A-Z_]+|else|endif|include lib/[^\n\r]+)|[a-z0-9_/]+\\.c[ \r]"
           words "\n${text}")
    set(sources "")
    set(wanted TRUE)
    foreach(word IN LISTS words)
        string(STRIP "${word}" word)
        if(word MATCHES "^if (.*)")
            set(wanted "${${CMAKE_MATCH_1}}")
        elseif(word STREQUAL "else" AND wanted)
            set(wanted FALSE)
        elseif(word MATCHES "^(else|endif)$")
            set(wanted TRUE)
        elseif(wanted AND word MATCHES "^include (.*)")
            xpsc_listed(more ${CMAKE_MATCH_1})
            list(APPEND sources ${more})
        elseif(wanted)
            list(APPEND sources "${PROJECT_SOURCE_DIR}/${word}")
        endif()
    endforeach()
    set(${out} ${sources} PARENT_SCOPE)
endfunction()

# xpsc_compile(TARGET): with the flags on which results depend; configure.ac says why.
function(xpsc_compile target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF
                          C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
    if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        include(CheckCCompilerFlag)
        check_c_compiler_flag(-Wa,-muse-unaligned-vector-move XPSC_UNALIGNED_MOVES)
        if(XPSC_UNALIGNED_MOVES)
            target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
            target_compile_definitions(${target} PRIVATE HAVE_UNALIGNED_MOVES)
        endif()
    endif()
endfunction()

add_subdirectory(lib)
if(XPSC_WHOLE)
    add_subdirectory(tools)
endif()
