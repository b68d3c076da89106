#include "game.h"

int main(int argc, char** argv) { return tercet::App(argc, argv, {.title = "@TITLE@"}).run(setUp); }
