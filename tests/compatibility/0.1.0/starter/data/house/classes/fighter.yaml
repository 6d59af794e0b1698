name: Fighter
saves:
  1-3: {poison: 12, blast: 15, spell: 16}
  4-6: above - 2
  7+: above - 2
