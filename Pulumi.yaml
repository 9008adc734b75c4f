name: gangplan
description: Scheduling for the dev, staging and prod GPU clusters
runtime:
  name: python
  options:
    toolchain: pip
    virtualenv: .venv
main: stacks/
stackConfigDir: stacks
