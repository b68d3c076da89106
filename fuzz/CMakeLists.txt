# One libFuzzer program for each file here. ./dev fuzz builds and runs them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(TERCET_SANITIZE MATCHES fuzzer)
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${source})  # so that every build checks that they compile
  endif()
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(fuzz_${name} PRIVATE $<IF:$<STREQUAL:${name},fx>,tercet_effects,tercet_import> fmt::fmt)
  tercet_compile_options(fuzz_${name})
endforeach()
