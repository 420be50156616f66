# The linters, and the compiler of the build for the sanitizers. They are apart from ../environment.yml so that a user's
# first run need not fetch them.
name: fulgor-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clang-22
  - compiler-rt22
  - llvm-tools-22
  - shellcheck
  - biome=2.4
  - ruff
