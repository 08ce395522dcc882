#include "command_line.h"

namespace graze::core {

void addAuditCommand(CommandLine& /*line*/) {}

} // namespace graze::core
