title: Your saving throw
show: calculator
for:
  class: classes
  level: 1..9
  save: saves
cell:
  Roll needed: class[level][save]
  Chance: chance(house.save(class[level][save]))
