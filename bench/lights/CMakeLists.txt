tercet_program(bench_lights main.cpp)
