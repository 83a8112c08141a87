add_library(xpsc STATIC)
add_library(xpsc::xpsc ALIAS xpsc)
xpsc_compile(xpsc)
set_target_properties(xpsc PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(xpsc PRIVATE -ffunction-sections -fdata-sections)
target_include_directories(xpsc PUBLIC ../include PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")

# A plugin must not export xpsc: the simulator loads many, each with a version of its own.
if(NOT WIN32 AND NOT (PROJECT_IS_TOP_LEVEL AND BUILD_SHARED_LIBS))
    target_compile_definitions(xpsc PRIVATE XPSC_HIDDEN)
endif()

# ---- What it links. The variables in capitals fill the templates that Autotools also uses.

file(READ ../configure.ac configure)
set(XPSC_REQUIRES "")
set(XPSC_STATIC_LIBS "")
set(XPSC_LIBS -lm -pthread)
if(WIN32)
    list(APPEND XPSC_LIBS -ladvapi32)
endif()

macro(xpsc_look_up module)
    string(REGEX MATCH "\\[([A-Z]+)\\], \\[${module}\\], \\[([0-9.]+)\\]" row "${configure}")
    set(name ${CMAKE_MATCH_1})
    set(oldest ${CMAKE_MATCH_2})
    list(APPEND XPSC_REQUIRES "${module} >= ${oldest}")
endmacro()

macro(xpsc_use module)
    xpsc_look_up(${module})
    find_package(PkgConfig REQUIRED QUIET)
    pkg_check_modules(XPSC_${name} REQUIRED IMPORTED_TARGET "${module}>=${oldest}")
    target_link_libraries(xpsc PRIVATE PkgConfig::XPSC_${name})
    target_compile_definitions(xpsc PRIVATE HAVE_${name})
    set(HAVE_${name} TRUE)
    list(APPEND XPSC_STATIC_LIBS ${XPSC_${name}_LDFLAGS})
endmacro()

if(XPSC_WITH_7Z)
    xpsc_use(libarchive) # As a plain flag; configure.ac says why.
    list(POP_BACK XPSC_REQUIRES)
    list(PREPEND XPSC_LIBS ${XPSC_LIBARCHIVE_LDFLAGS})
    xpsc_use(liblzma)
endif()
if(XPSC_WITH_APZ)
    xpsc_use(libzstd)
endif()
if(XPSC_WITH_JSON)
    xpsc_use(jansson)
endif()
if(XPSC_WITH_SVG)
    xpsc_use(expat)
endif()
if(NOT WIN32 AND NOT APPLE)
    xpsc_use(libmd)
endif()

# The parent may have a zlib of its own, and no pkg-config.
xpsc_look_up(zlib)
if(NOT TARGET ZLIB::ZLIB)
    find_package(ZLIB ${oldest} REQUIRED)
endif()
target_link_libraries(xpsc PRIVATE ZLIB::ZLIB ${XPSC_LIBS})
list(APPEND XPSC_STATIC_LIBS ${ZLIB_LIBRARIES} ${XPSC_LIBS})

# ---- Its sources

xpsc_listed(sources Makefile.am)
target_sources(xpsc PRIVATE ${sources})

# The report's style and script are compiled in, each line as a C string.
file(GLOB embedded RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.css */*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded})
foreach(file IN LISTS embedded)
    file(READ ${file} text)
    string(REGEX REPLACE "[\\\"?]" "\\\\\\0" text "${text}")
    string(REGEX REPLACE "([^\r\n]*)\r?\n" "\"\\1\\\\n\"\n" text "${text}")
    file(CONFIGURE OUTPUT lib/${file}.inc CONTENT "@text@" @ONLY)
endforeach()

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

# ---- The shared library is made of the same objects, with the name and exports that libtool gives it.

if(BUILD_SHARED_LIBS)
    add_library(xpsc-shared SHARED $<TARGET_OBJECTS:xpsc>)
    target_link_libraries(xpsc-shared PRIVATE xpsc)
    install(TARGETS xpsc-shared)
    file(READ ../Makefile.am makefile)
    string(REGEX MATCH "-version-info ([0-9]+):([0-9]+):([0-9]+)" row "${makefile}")
    math(EXPR major "${CMAKE_MATCH_1} - ${CMAKE_MATCH_3}")
    set_target_properties(xpsc-shared PROPERTIES OUTPUT_NAME xpsc RUNTIME_OUTPUT_NAME xpsc-${major}
                          SOVERSION ${major} VERSION ${major}.${CMAKE_MATCH_3}.${CMAKE_MATCH_2})
    set(map "${CMAKE_CURRENT_SOURCE_DIR}/libxpsc.map")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${map}")
    if(WIN32)
        file(STRINGS "${map}" exports REGEX "^ *xpsc_")
        list(TRANSFORM exports REPLACE "[ ;]" "")
        list(JOIN exports "\n" exports)
        file(CONFIGURE OUTPUT xpsc.def CONTENT "LIBRARY libxpsc-@major@.dll\nEXPORTS\n@exports@\n")
        target_sources(xpsc-shared PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/xpsc.def")
    elseif(NOT APPLE)
        target_link_options(xpsc-shared PRIVATE "LINKER:--version-script=${map}")
    endif()
endif()

# ---- Installing

set(PACKAGE_VERSION ${PROJECT_VERSION})
list(JOIN XPSC_REQUIRES ", " XPSC_REQUIRES)
list(JOIN XPSC_LIBS " " XPSC_LIBS)
list(JOIN XPSC_STATIC_LIBS " " XPSC_STATIC_LIBS)
set(prefix "${CMAKE_INSTALL_PREFIX}")
set(exec_prefix "\${prefix}")
foreach(folder bindir includedir libdir)
    string(TOUPPER ${folder} name)
    file(RELATIVE_PATH ${folder} "${prefix}" "${CMAKE_INSTALL_FULL_${name}}")
    string(PREPEND ${folder} "\${prefix}/")
endforeach()
configure_file(xpsc-config.cmake.in xpsc-config.cmake @ONLY)
configure_file(xpsc-config-version.cmake.in xpsc-config-version.cmake @ONLY)
file(RELATIVE_PATH prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${prefix}")
string(PREPEND prefix "\${pcfiledir}/")
configure_file(xpsc.pc.in xpsc.pc @ONLY)

set(made "${CMAKE_CURRENT_BINARY_DIR}")
install(TARGETS xpsc)
install(DIRECTORY ../include/xpsc TYPE INCLUDE)
install(FILES "${made}/xpsc.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${made}/xpsc-config.cmake" "${made}/xpsc-config-version.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/xpsc")
