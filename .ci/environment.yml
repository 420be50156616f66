# The linters. They are apart from ../environment.yml so that a user's first run need not fetch them.
name: fulgor-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clang-22
  - shellcheck
  - biome=2.4
  - ruff
