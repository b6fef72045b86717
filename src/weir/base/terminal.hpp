// The program's standard streams.
#pragma once

#include <cstdio>

namespace weir {

bool is_terminal(std::FILE* stream);

/// A closed pipe, or a file past its size limit, becomes an error to handle where it is written to.
void survive_failed_writes();

}  // namespace weir
