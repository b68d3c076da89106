// Walk to the switch with W, A, S and D, press it with E, and get through the gate before it shuts.
#include "yard.h"

int main(int argc, char** argv) { return tercet::App(argc, argv, {.title = "Switch and door"}).run(yard::setUp); }
