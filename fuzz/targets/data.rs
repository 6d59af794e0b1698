#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    for path in ["data/s/tables/t.yaml", "data/s/classes/t.yaml", "data/s/processes/t.yaml"] {
        tablewright_fuzz::build_book(&[(path, text), ("p.md", "![[s/t]]\n")]);
    }
});
