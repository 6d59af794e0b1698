easy:   {name: Easy,   dc: 8}
hard:   {name: Hard,   dc: 14}
heroic: {name: Heroic, dc: 20}
