#include "command_line.h"

namespace graze::core {

void addCheckCommands(CommandLine& /*line*/) {}

} // namespace graze::core
