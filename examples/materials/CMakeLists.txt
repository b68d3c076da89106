tercet_program(materials main.cpp)
