// The `fulgor` command.
#include "apps/cli/commands.hpp"

int main(int count, char** words) { return fulgor::cli::run_command(count, words, {}); }
