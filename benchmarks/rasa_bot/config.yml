recipe: default.v1
assistant_id: conversation-check
language: zh
pipeline: []
policies:
  - name: RulePolicy
