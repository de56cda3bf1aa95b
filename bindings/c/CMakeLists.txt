# add_subdirectory() this, and link bevel::static or bevel::shared. Cargo builds them.
cmake_minimum_required(VERSION 3.20)
project(bevel LANGUAGES C)

set(BEVEL_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds bevel")
find_program(BEVEL_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)

set(built "${BEVEL_TARGET_DIR}/release")
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}bevel_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}bevel_c${CMAKE_SHARED_LIBRARY_SUFFIX}")

add_custom_target(bevel_cargo
    COMMAND "${BEVEL_CARGO}" build --locked --release --package bevel-c --target-dir "${BEVEL_TARGET_DIR}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${static}" "${shared}" "${shared}.lib"
    USES_TERMINAL VERBATIM)

add_library(bevel::static STATIC IMPORTED GLOBAL)
add_library(bevel::shared SHARED IMPORTED GLOBAL)
foreach(kind static shared)
    add_dependencies(bevel::${kind} bevel_cargo)
    set_target_properties(bevel::${kind} PROPERTIES IMPORTED_LOCATION "${${kind}}")
    target_include_directories(bevel::${kind} INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
endforeach()
set_target_properties(bevel::shared PROPERTIES IMPORTED_NO_SONAME TRUE IMPORTED_IMPLIB "${shared}.lib")

# What Rust's standard library needs.
if(WIN32)
    target_link_libraries(bevel::static INTERFACE ntdll userenv ws2_32)
else()
    target_link_libraries(bevel::static INTERFACE pthread m ${CMAKE_DL_LIBS})
endif()
