xpsc_listed(sources tools/Makefile.inc)
add_executable(xpsc-command ${sources})
xpsc_compile(xpsc-command)
set_target_properties(xpsc-command PROPERTIES OUTPUT_NAME xpsc)
target_link_libraries(xpsc-command PRIVATE xpsc::xpsc m)

# libcsv is LGPL, so only the command links it.
option(XPSC_WITH_CSV "Read tracks in the command (libcsv)" ON)
if(XPSC_WITH_CSV)
    find_path(XPSC_CSV_INCLUDE_DIR csv.h REQUIRED)
    find_library(XPSC_CSV_LIBRARY csv REQUIRED)
    target_include_directories(xpsc-command PRIVATE "${XPSC_CSV_INCLUDE_DIR}")
    target_link_libraries(xpsc-command PRIVATE "${XPSC_CSV_LIBRARY}" $<$<PLATFORM_ID:Darwin>:iconv>)
    target_compile_definitions(xpsc-command PRIVATE HAVE_LIBCSV)
endif()

if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS xpsc-command)
endif()
