# What drives Chromium through the pages that fulgor writes.
name: fulgor-page
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pytest
  - selenium=4
