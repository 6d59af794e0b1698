#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let table = "roll: d2\ncolumns: [d2, A]\nrows: [[1, 3], [2, 4]]\n";
    tablewright_fuzz::build_book(&[
        ("p.md", text),
        ("q.md", "# Q\n\n## A\n\nText.[^1]\n\n[^1]: Note.\n"),
        ("data/s/tables/t.yaml", table),
    ]);
});
