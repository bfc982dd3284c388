// It stands alone so that the rest of the command line can share a unit with the layers below it.
#include "cli/program.hpp"

int main(int argc, char** argv) { return loshu::host::run_program(argc, argv); }
