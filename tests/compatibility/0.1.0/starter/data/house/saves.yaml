poison: {name: Poison, covers: Venom and bad air}
blast:  {name: Blast,  covers: Anything that fills an area}
spell:  {name: Spell,  covers: All other magic}
