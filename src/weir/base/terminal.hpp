// The program's standard streams.
#pragma once

#include <cstdio>

namespace weir {

bool is_terminal(std::FILE* stream);

/// Makes a closed pipe an error where it is written to, rather than the end of the program.
void survive_closed_pipes();

}  // namespace weir
