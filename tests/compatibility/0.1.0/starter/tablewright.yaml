title: Our House Rules
version: First draft
# base_url: https://example.github.io/house-rules/
paper: a4
handouts:
  rules: {title: Our House Rules, layout: flow}
  fighter: {pages: [house/fighter, house/saves], layout: sheet}
