# tablewright.yaml
title: Our House Rules
version: Second draft
base_url: https://example.org/rules/
paper: letter
theme:
  accent: "#1d4f8a"
  logo: logo.svg
  css: extra.css
words:
  tiers: Challenges
handouts:
  rules: {layout: book, paper: a5}
  screen:
    layout: screen
    fit: 1
    pages: [house/saves, house/chance-by-tier, "encounters#First meetings"]
  difficulty: {layout: cards, pages: [house/tiers|records]}
  sheet:
    each: {class: house.classes}
    title: "{class} saves"
    layout: sheet
    pages: ["house/{class}", house/saves]
