name: House rules
scores:
  range: 2-20
  better: lower
  succeeds: save(score)
rules:
  save(target): d20 >= target
expect:
  # `tablewright check` fails if a change to the rules makes one of these untrue.
  - chance(save(11)) == 50%
