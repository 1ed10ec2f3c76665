- id: foretype
  name: foretype
  description: Report misspelt and confused words in prose and comments.
  entry: foretype check --known-kinds
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  require_serial: true  # it shares the files among the cores itself
  minimum_pre_commit_version: "3.2.0"
- id: foretype-commit-msg
  name: foretype (commit message)
  description: Report misspelt and confused words in the commit message.
  entry: foretype check --kind commit
  language: python
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"
