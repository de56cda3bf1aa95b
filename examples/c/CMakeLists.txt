cmake_minimum_required(VERSION 3.20)
project(bevel_example LANGUAGES C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 20)
if(NOT MSVC)
    add_compile_options(-Wall -Wpedantic -Werror -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
    link_libraries(m)
endif()

add_subdirectory(../../bindings/c bevel)

add_executable(methods methods.c)
target_link_libraries(methods PRIVATE bevel::static)

add_executable(errors errors.cpp)
target_link_libraries(errors PRIVATE bevel::shared)

enable_testing()
add_test(NAME methods COMMAND methods)
add_test(NAME errors COMMAND errors)
