//! Processes, which are solved as absorbing Markov chains.

use crate::driver::{Book, assert_contains_all};

fn create_book_with_process(text: &str) -> Book {
    Book::empty().with_file("data/s/processes/p.yaml", text)
}

#[test]
fn death_saves_match_enumeration() {
    // The process ends within five rounds, so every sequence of faces can be enumerated.
    fn count_fatal_sequences(successes: u32, failures: u32, remaining_rounds: u32) -> u64 {
        match (successes >= 3, failures >= 3) {
            (true, _) => 0,
            (_, true) => 20u64.pow(remaining_rounds),
            _ => [(1, 0, 2), (8, 0, 1), (10, 1, 0)]
                .iter()
                .map(|(face_count, added_successes, added_failures)| {
                    face_count
                        * count_fatal_sequences(
                            successes + added_successes,
                            failures + added_failures,
                            remaining_rounds - 1,
                        )
                })
                .sum(),
        }
    }
    let death_probability = format!("{}/{}", count_fatal_sequences(0, 0, 5), 20u64.pow(5));
    Book::shipped_data().assert_values(&[
        ("chance(cookbook.dying.dead)", &death_probability),
        ("ends_in(cookbook.dying, 1)", "1/20"),
        ("ends_in(cookbook.dying, \"6+\")", "0"),
    ]);
}

#[test]
fn a_let_binding_refers_to_one_run() {
    let cases = [
        ("chance(let p = cookbook.dying in p.dead and p.stable)", "0"),
        ("chance(let p = cookbook.dying in p.stable and p.failures == 0)", "1/8"),
        ("let p = cookbook.torch(4) in p.mean_length", "2"),
    ];
    Book::shipped_data().assert_values(&cases);
}

#[test]
fn a_usage_die_loops_on_each_size() {
    // A die of n sides lasts n / 2 rolls.
    let cases = [
        ("cookbook.torch(8).mean_length", "9"),
        ("ends_in(cookbook.torch(4), 3)", "1/8"),
        ("ends_in(cookbook.torch(6), \"3+\")", "5/6"),
    ];
    Book::shipped_data().assert_values(&cases);
}

#[test]
fn cycles_through_many_states_are_solved() {
    // The gambler's ruin: k of n wins k / n of the time, after k (n - k) rounds.
    let book = create_book_with_process(
        "given: [purse]\nstep:\n  purse: purse + d{-1,1}\nend:\n  rich: purse == 30\n  broke: purse == 0\n",
    );
    book.assert_values(&[
        ("chance(s.p(7).rich)", "7/30"),
        ("s.p(7).mean_length", "161"),
        ("mean(s.p(7).purse)", "7"),
    ]);
}

#[test]
fn a_variant_replaces_lines_by_name() {
    let book = create_book_with_process(
        "state: {n: 0}\nstep:\n  gain: 1\n  n: n + gain\nend:\n  done: n >= 6\nvariants:\n  slow: {}\n  fast:\n    step: {gain: 3}\n",
    );
    book.assert_values(&[("s.p(\"slow\").mean_length", "6"), ("s.p(\"Fast\").mean_length", "2")]);
    assert_contains_all(&book.run_failing(&["odds", "s.p(\"fats\")"]), &["did you mean `fast`?"]);
}

#[test]
fn a_process_that_may_not_terminate_is_rejected() {
    let book = create_book_with_process(
        "state: {n: 1}\nstep:\n  n: if n == 0 then 0 else d3 - 1\nend:\n  done: n == 2\n",
    );
    assert_contains_all(&book.run_failing(&["odds", "s.p"]), &["endless-process", "n is 0"]);
}

const FIGHT: &str = "given: [hp]\nstate: {foe: 6}\nstep:\n  foe: max(0, foe - d6)\n  hp: if foe > 0 then max(0, hp - d6) else hp\n\
                     end: {win: foe == 0, loss: hp == 0}\n";

#[test]
fn a_process_bound_in_a_step_is_one_run() {
    let dungeon = "state: {hp: 10, rooms: 0}\nstep:\n  bout: fight(hp)\n  hp: bout.hp\n  rooms: rooms + bout.win\n\
                   end: {dead: hp == 0, cleared: rooms == 3}\n";
    let book = Book::empty()
        .with_file("data/s/processes/fight.yaml", FIGHT)
        .with_file("data/s/processes/dungeon.yaml", dungeon);
    let nested_formula =
        "chance(let a = s.fight(10) in a.win and let b = s.fight(a.hp) in b.win and s.fight(b.hp).win)";
    book.assert_values(&[
        (&format!("chance(s.dungeon.cleared) == {nested_formula}"), "1"),
        (&format!("{nested_formula} ~= 33.8%"), "1"),
    ]);
}

#[test]
fn every_kind_of_binding_refers_to_one_run() {
    let book = Book::empty()
        .with_file("data/s/processes/fight.yaml", FIGHT)
        .with_file(
            "data/s/processes/judge.yaml",
            "given: [f]\nstate: {n: 0}\nstep: {n: 1}\nend: {yes: f.win or f.loss, no: n}\n",
        )
        .with_file("data/s/system.yaml", "rules:\n  ends(fs): fs[1].win or fs[1].loss\n")
        .with_file("data/s/tables/t.yaml", "for: {f: '[fight(3)]'}\ncell: chance(f.win or f.loss)\n");
    let tautologies = [
        "chance(all(f.win or f.loss for f in [s.fight(3), s.fight(4)]))",
        "chance(all(f.loss for f in [s.fight(3)] if not f.win))",
        "chance(let fs = [s.fight(hp) for hp in 3..4] in fs[2].win or fs[2].loss)",
        "chance(let f = if d2 == 1 then none else s.fight(3) in f == none or f.win or f.loss)",
        "chance(s.ends([s.fight(3)]))",
        "chance(s.judge(s.fight(3)).yes)",
        "first(chance(f.win) + chance(f.loss) for f in [s.fight(3)])",
        "mean(sum(f.win + f.loss for f in [s.fight(hp) for hp in 1..20])) / 20",
    ];
    book.assert_values(&tautologies.map(|formula| (formula, "1")));
    assert_eq!(book.get_table("s/t")[1][1], "100%");
}
