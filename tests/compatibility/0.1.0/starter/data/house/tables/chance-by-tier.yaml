title: Chance to pass a test
for:
  bonus: {in: 0..5, label: signed(bonus)}
  tier: tiers
cell: chance(d20 + bonus >= tier.dc)
