# The Python package, as pip builds it. With xpsc_ROOT it takes an installed libxpsc and command.
cmake_minimum_required(VERSION 3.21...3.31)
project(xpsc_python C)

if(xpsc_ROOT)
    set(xpsc_USE_STATIC_LIBS ON)
    find_package(xpsc REQUIRED)
    file(GLOB command "${xpsc_ROOT}/bin/xpsc" "${xpsc_ROOT}/bin/xpsc.exe")
    install(PROGRAMS ${command} DESTINATION "${SKBUILD_SCRIPTS_DIR}")
    install(DIRECTORY "${xpsc_ROOT}/licences" DESTINATION "${SKBUILD_METADATA_DIR}/licenses" OPTIONAL)
else()
    set(XPSC_WHOLE ON)
    add_subdirectory(.. xpsc)
    install(TARGETS xpsc-command DESTINATION "${SKBUILD_SCRIPTS_DIR}")
endif()

find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB parts CONFIGURE_DEPENDS core/*)
add_custom_command(OUTPUT _core.c DEPENDS ${parts} VERBATIM
                   COMMAND Python::Interpreter -m cython -Werror --module-name xpsc._core
                           "${CMAKE_CURRENT_SOURCE_DIR}/core/_core.pyx" -o _core.c)

# It uses only the stable ABI of Python 3.11, so one build serves that and every later version.
add_library(_core MODULE _core.c)
target_compile_definitions(_core PRIVATE Py_LIMITED_API=0x030B0000)
target_link_libraries(_core PRIVATE xpsc::xpsc)
set_target_properties(_core PROPERTIES PREFIX "" SUFFIX .abi3.so C_VISIBILITY_PRESET hidden)
if(WIN32)
    # A cross build names the folder of a Python for Windows.
    if(NOT WINDOWS_PYTHON)
        cmake_path(GET Python_STDLIB PARENT_PATH WINDOWS_PYTHON)
    endif()
    target_include_directories(_core PRIVATE "${WINDOWS_PYTHON}/include")
    target_compile_definitions(_core PRIVATE MS_WIN64)
    target_link_libraries(_core PRIVATE "${WINDOWS_PYTHON}/libs/python3.lib")
    set_target_properties(_core PROPERTIES SUFFIX .pyd)
else()
    find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
    target_link_libraries(_core PRIVATE Python::Module)
endif()
install(TARGETS _core DESTINATION xpsc)
