// Apart from the other sources, so that only this one is compiled with the version.
#include "fulgor/devices.hpp"

std::string fulgor::version() { return FULGOR_VERSION; }
