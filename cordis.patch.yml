# The layer that `dsh plugin add` puts into a DSH profile. docs/dsh.md lists the row's config keys.
- insert:
    - id: github-cli
      name: hubkeep/dsh
