tercet_program(bench_animation main.cpp)
target_include_directories(bench_animation PRIVATE ${PROJECT_SOURCE_DIR}/examples)
