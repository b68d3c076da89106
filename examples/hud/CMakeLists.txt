tercet_program(hud main.cpp)
