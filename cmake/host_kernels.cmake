# How the host compiler builds the tracing kernel. It is the longest job of a build, so its target comes early.
add_library(fulgor_tracing_kernel OBJECT src/optics/trace/kernels.cpp)
target_include_directories(fulgor_tracing_kernel PRIVATE ${own_headers})
set_source_files_properties(src/optics/trace/kernels.cpp PROPERTIES UNITY_GROUP tracing_kernel)

# These change its speed, and no bit of a result. A ray should live in registers: it is larger than GCC takes apart by
# default, and a vector load of numbers that were just stored one by one stalls. With no traps to keep, more branches
# become selections.
if(takes_gcc_options AND CMAKE_BUILD_TYPE STREQUAL Release)
  target_compile_options(fulgor_tracing_kernel PRIVATE --param=sra-max-scalarization-size-Ospeed=512 -fno-tree-slp-vectorize
                                                       -fno-trapping-math)
endif()
