#pragma once

namespace loshu::host {

// Runs the loshu command, and returns its exit status.
int run_program(int argc, char** argv);

}  // namespace loshu::host
