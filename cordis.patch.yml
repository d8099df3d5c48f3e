# The layer that `dsh plugin add` puts into a DSH profile. docs/toolsets.md lists the row's config keys.
- insert:
    - id: github-cli
      name: hubkeep/dsh
