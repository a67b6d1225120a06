name: Toolchain
description: Python, and what set-up installs, from the cache while its pins are unchanged.

inputs:
  models:
    description: Whether the job also installs PyTorch, which is then cached with the rest.
    default: "false"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - uses: actions/cache@v5
      with:
        path: ~/.cache/basisnet
        # The environments hold the paths of the interpreter and of the checkout.
        key: >-
          toolchain-${{ inputs.models }}-${{ steps.python.outputs.python-version }}-${{ github.event.repository.name }}-${{
          hashFiles('requirements*.txt', 'pyproject.toml', 'package-lock.json', 'tools/packages.py', 'tools/programs.py') }}
