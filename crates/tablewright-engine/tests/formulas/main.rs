//! Tests of the formula language and the dice algorithms, in process.

mod assertions;
mod conditions;
mod dice_properties;
mod limits;
#[path = "../support/mod.rs"]
mod support;
