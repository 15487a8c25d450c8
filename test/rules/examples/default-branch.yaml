action:
  event: issue_comment
  payload: { action: created, issue: { number: 7, pull_request: {} }, sender: { login: maintainer } }
  inputs: { generate: test-config --config-keys wren-fp4-mi355x-sglang }
