#![no_main]

use tablewright::files::{Sources, format_diagnostics};
use tablewright_engine::expr::{Context, Evaluator, Formula, Program, SymbolTable};
use tablewright_engine::source::SpannedString;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut sources, program, mut diagnostics) =
        (Sources::empty(), Program::new(SymbolTable::default()), Vec::new());
    let source = SpannedString::new(text, sources.add_virtual_file("expression", text));
    let formula = Formula::new(&source, Context { names: &program.names, system: None, inputs: &[] });
    match formula.and_then(|formula| Evaluator::new(&program).evaluate_roll(&formula, &[])) {
        Ok(roll) => {
            let (first_value, first_weight) = roll.get_outcome(0);
            let weight_sum =
                roll.outcomes().skip(1).fold(first_weight.clone(), |sum, (_, weight)| sum + weight);
            assert_eq!(&weight_sum, roll.total_weight());
            first_value.to_text();
        }
        Err(error) => error.report(source.span, &mut diagnostics),
    }
    format_diagnostics(&diagnostics, &sources);
});
