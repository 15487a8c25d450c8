explanation: A change to a key's points needs a new entry in the changelog.
change:
  configs/amd-master.yaml: { replace: "[16, 64]", with: "[16, 64, 128]" }
