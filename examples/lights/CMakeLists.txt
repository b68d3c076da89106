tercet_program(lights main.cpp)
