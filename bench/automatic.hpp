#pragma once

#include <span>

/// fulgor-bench --automatic [--seconds S] [--seeds N] [--device DEVICE] [NAME]...: holds aims and allocate = "auto"
/// against the plain modes on every example. Returns the exit status.
int compare_automatic(std::span<char*> words);
