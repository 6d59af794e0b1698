//! Snapshots of one whole page that has each kind of generated block.

use insta::assert_snapshot;

use crate::driver::Book;

const PAGE: &str = "\
---
title: Every block
description: One of each kind of generated block.
---

A new fighter resists poison `= chance(classic.save(12))` of the time.[^poison]
See [first meetings](reactions.md#first-meetings).

## Tables

![[classic/fighter]]

![[classic/reactions]]

![[classic/tiers#deadly]]

## Odds

![[classic/chance-by-tier|lines]]

![[classic/calculator]]

> [!tip] Natural 20
> It **always** saves.

[^poison]: Venom and *bad air* count too.
";

const CALCULATOR: &str = "\
title: Your chance
show: calculator
for: {bonus: 0..1, tier: tiers}
cell: chance(d20 + bonus >= tier.dc)
";

fn build_output_file(path: &str) -> String {
    let book = Book::sample()
        .with_file("content/blocks.md", PAGE)
        .with_file("data/classic/tables/calculator.yaml", CALCULATOR);
    book.run_ok(&["build", "--format", "html,markdown"]);
    book.read(path)
}

#[test]
fn html_matches_the_snapshot() {
    assert_snapshot!(build_output_file("site/blocks.html"));
}

#[test]
fn markdown_matches_the_snapshot() {
    assert_snapshot!(build_output_file("site/markdown/blocks.md"));
}
