# How the host compiler builds the tracing kernel. It is the longest job of a build, so its target comes early.
add_library(fulgor_tracing_kernel OBJECT src/optics/trace/kernels.cpp src/optics/trace/mesh_walk.cpp
                                         src/optics/trace/mesh_queries.cpp)
target_include_directories(fulgor_tracing_kernel PRIVATE ${own_headers})
set_source_files_properties(src/optics/trace/kernels.cpp PROPERTIES UNITY_GROUP tracing_kernel)
set_source_files_properties(src/optics/trace/mesh_walk.cpp PROPERTIES UNITY_GROUP mesh_walk)
set_source_files_properties(src/optics/trace/mesh_queries.cpp PROPERTIES UNITY_GROUP mesh_queries)

# The step of a stream of rays, for each instruction set. The linker takes the first copy of an inline function that it
# meets, so these are linked last, and the widest last of all.
set(stream_steps src/optics/trace/streams/sse2.cpp src/optics/trace/streams/avx2.cpp src/optics/trace/streams/avx512.cpp)
add_library(fulgor_stream_steps OBJECT ${stream_steps})
target_include_directories(fulgor_stream_steps PRIVATE ${own_headers})
set_target_properties(fulgor_stream_steps PROPERTIES UNITY_BUILD OFF)
set_source_files_properties(${stream_steps} PROPERTIES UNITY_GROUP stream_steps)
set_source_files_properties(src/optics/trace/streams/avx2.cpp PROPERTIES COMPILE_OPTIONS -march=x86-64-v3)
set_source_files_properties(src/optics/trace/streams/avx512.cpp PROPERTIES COMPILE_OPTIONS -march=x86-64-v4)
# A product and a sum must round apart, as they do where there is no FMA.
target_compile_options(fulgor_stream_steps PRIVATE -ffp-contract=off)

# These change its speed, and no bit of a result. A ray should live in registers: it is larger than GCC takes apart by
# default, and a vector load of numbers that were just stored one by one stalls. With no traps to keep, more branches
# become selections.
if(takes_gcc_options AND CMAKE_BUILD_TYPE STREQUAL Release)
  target_compile_options(fulgor_tracing_kernel PRIVATE --param=sra-max-scalarization-size-Ospeed=512 -fno-tree-slp-vectorize
                                                       -fno-trapping-math)
  target_compile_options(fulgor_stream_steps PRIVATE --param=sra-max-scalarization-size-Ospeed=4096 -fno-trapping-math
                                                     -fvect-cost-model=dynamic)
endif()
