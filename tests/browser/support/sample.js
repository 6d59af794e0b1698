// The starter book, plus pages that exercise every component of the theme.
import { createStarterBook } from "./books.js";

const filler = "The torch gutters, and something moves in the dark.\n\n".repeat(30);

export const createSampleBook = (files = {}) =>
  createStarterBook({
    "content/gear/index.md": "# Gear\n\nEach pack has a place for a flask.\n\n## Actions\n\nTo draw it is an action.\n",
    "content/gear/armour.md": `# Armour\n\n${filler}## Shields\n\nA shield adds 1 to AC.\n\n${filler}`,
    "content/gear/armes légères.md": `# Weapons

${filler}| Weapon | Damage |
| --- | --- |
| Dagger | 1d4 |
| Épée | 1d8 |
| Maul | 2d6 |

${filler}`,
    "content/perils.md": `# Perils

## Ghouls

Their touch brings paralysis.[^elves] See [shields](gear/armour.md#shields).

${["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"].map((kind) => `> [!${kind}]\n> Ghouls hunt by smell.\n`).join("\n")}
> Never sleep in a barrow.

- [x] Salt
- [ ] Iron

\`\`\`
${"a_very_long_line_".repeat(12)}
\`\`\`

## Curves

![[house/curves]]

[^elves]: Elves shrug it off.
`,
    "content/matrix.md": "# Matrix\n\n![[house/matrix]]\n",
    "content/calculators.md": "# Calculators\n\n![[house/pools]]\n\n![[house/rerolls]]\n",
    "data/house/tables/matrix.yaml": `title: To hit
for: {bonus: 0..40, target: 10..25}
cell: chance(d20 + bonus >= target)
`,
    "data/house/tables/curves.yaml": `title: Totals
show: lines
for: {total: 2..12, dice: 1..3}
cell: chance((dice)d6 >= total)
`,
    "data/house/tables/pools.yaml": `title: Pools
show: calculator
for: {dice: 1..3, bonus: -1..1, tier: tiers}
cell:
  Chance: chance((dice)d8 + bonus >= tier.dc)
  Needed: tier.dc - bonus
`,
    "data/house/tables/rerolls.yaml": `title: Rerolls
show: calculator
for: {dice: 1..4}
cell:
  Chance: chance((dice)d20kh1 >= 11)
`,
    ...files,
  });
