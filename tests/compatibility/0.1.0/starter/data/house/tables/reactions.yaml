title: Reactions
roll: 2d6
columns: [2d6, Reaction]
rows:
  - [2,    Attacks]
  - [3-5,  Threatens]
  - [6-8,  Waits and watches]
  - [9-11, Talks]
  - [12,   Offers help]
