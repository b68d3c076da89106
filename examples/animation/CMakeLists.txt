tercet_program(animation main.cpp)
