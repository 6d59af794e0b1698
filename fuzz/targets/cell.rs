#![no_main]

use tablewright_engine::expr::{Band, parse_number};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(band) = Band::parse(text) {
        assert_eq!(Band::try_parse(&band.to_string()), Some(band), "a printed band parses to itself");
    }
    if let Ok((number, format)) = parse_number(text) {
        format.format_number(&number);
    }
});
